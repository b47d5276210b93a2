/** Runs each code block of docs/recipes.md in turn. A `text` block is what the block before it prints. */
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { MAIN, run } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';
import { sparkEnv } from '../support/tools.ts';

const page = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8');
const recipes = [...page.matchAll(/^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/gms)].map((found) => {
  const [, language, code, prints = ''] = found;
  return { heading: [...page.slice(0, found.index).matchAll(/^#+ (.*)/gm)].at(-1)[1], language, code, prints };
});

const cwd = scratch();
let env;
beforeAll(async () => {
  symlinkSync(fixture(), join(cwd, 'fixtures'));
  writeFileSync(join(cwd, 'wakeline'), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`, { mode: 0o755 });
  writeFileSync(
    join(cwd, 'spark-defaults.conf'),
    'spark.master local[1]\nspark.ui.enabled false\nspark.sql.shuffle.partitions 1\n',
  );
  const spark = sparkEnv('4.1');
  env = {
    ...spark,
    PATH: `${cwd}:${dirname(spark.PYSPARK_PYTHON)}:${process.env.PATH}`,
    SPARK_CONF_DIR: cwd,
  };
  await sql(`SET file_search_path = '${cwd}'`);
});

async function printed(program, ...args) {
  const { code, stdout, stderr } = await run(program, args, { cwd, env });
  expect(code, stderr.slice(-4000)).toBe(0);
  return stdout;
}

const RUNNERS = {
  sh: (code) => printed('bash', '-euo', 'pipefail', '-c', code),
  python: (code) => printed('python', '-c', code),
  async sql(code) {
    const rows = await sql(code);
    return [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.join(' ')).join('\n');
  },
};

const unaligned = (text) => text.trim().replace(/ +/g, ' ').replace(/^ /gm, '');

test('no block of the page is passed over', () => {
  const blocks = recipes.length + recipes.filter(({ prints }) => prints).length;
  expect(page.match(/^\s*```/gm)).toHaveLength(2 * blocks);
});

test.each(recipes)('$heading, in $language (%#)', async ({ language, code, prints }) => {
  expect(unaligned(await RUNNERS[language](code))).toBe(unaligned(prints));
});

test('the printed views run in a DuckDB of its own', async () => {
  await sql(readFileSync(join(cwd, 'views.sql'), 'utf8'));
  expect(await sql('SELECT count(*)::int AS ships FROM ais_vessels')).toEqual([{ ships: 36 }]);
});
