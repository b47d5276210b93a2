/** The cases of `misleading.py`, where Spark can give wrong data as well as refuse. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { check, repair } from '../../../src/index.ts';
import { scratch } from '../../support/files.ts';
import { python } from '../../support/tools.ts';

/** Only the writer's name hints at the fault, so the refusal is a warning. */
const HINTED = 'short_levels.parquet';

/** One of the two files is hidden, and stays out of the output. */
const PARTLY_HIDDEN = ['name_underscore', 'name_dot', 'name_colon_hidden'];

/** Writes and repairs the cases. Spark has to read `paths`, and the two functions judge what it got. */
export async function misleadingCases() {
  const [folder, work] = [scratch(), scratch()];
  const truths = await python(readFileSync(join(import.meta.dirname, 'misleading.py'), 'utf8'), [folder]);
  const outputs = new Map();
  for (const [i, path] of Object.keys(truths).entries()) {
    const [name, output] = [basename(path), join(work, `${i}`)];
    const repairing = repair(path, { output });
    if (name.startsWith('table_')) await expect(repairing).rejects.toThrow(/deleted or replaced/);
    else {
      const { ok, skipped } = await repairing;
      expect([ok, skipped.length], name).toEqual([true, Number(PARTLY_HIDDEN.includes(name))]);
      outputs.set(path, output);
    }
  }

  async function expectVerdicts(version, results) {
    for (const [path, truth] of Object.entries(truths)) {
      const { verdicts, findings } = await check(path, { spark: version });
      const { refused, names, rows } = results[path];
      const label = `${basename(path)}: ${refused ?? findings[0]?.message}`;
      const errors = findings.filter(({ severity }) => severity === 'error');
      const isRight = JSON.stringify([names, rows]) === JSON.stringify([truth.names, truth.rows]);
      if (basename(path) === HINTED) expect.soft(verdicts[version], label).toBe(refused ? 'warning' : 'ok');
      else if (refused)
        expect
          .soft(
            errors.filter(({ misreads }) => !misreads),
            label,
          )
          .not.toEqual([]);
      else if (isRight) expect.soft(errors, label).toEqual([]);
      else expect.soft([findings.length > 0, errors.every(({ misreads }) => misreads)], label).toEqual([true, true]);
    }
  }

  function expectRepairs(results) {
    for (const [path, output] of outputs) {
      const { names, rows } = truths[path];
      expect.soft(results[output], basename(path)).toEqual({
        names: names.map((name) => name.replace(' ', '_')),
        rows: PARTLY_HIDDEN.includes(basename(path)) ? rows.slice(0, 2) : rows,
      });
    }
  }

  return { paths: [...Object.keys(truths), ...outputs.values()], expectVerdicts, expectRepairs };
}
