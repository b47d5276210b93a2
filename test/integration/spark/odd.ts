/** Holds the findings and the repairs of `ODD_FILES` against what a real Spark read. */
import { join } from 'node:path';
import { expect } from 'vitest';
import { check, repair } from '../../../src/index.ts';
import { folderOf } from '../../spark/files.ts';
import { ODD_FILES } from '../../spark/odd-files.ts';

export async function oddCases() {
  const folder = folderOf(Object.fromEntries(Object.entries(ODD_FILES).map(([name, { bytes }]) => [name, bytes])));
  const cases = Object.entries(ODD_FILES).map(([name, odd]) => {
    const input = join(folder, name);
    return { ...odd, input, output: odd.rows && `${input}.parquet` };
  });
  for (const { input, output } of cases) if (output) await repair(input, { output });
  return {
    paths: cases.flatMap(({ input, output }) => (output ? [input, output] : [input])),
    async expectAgreement(version, results) {
      for (const { input, output, rows, misreadBy, bare } of cases) {
        const { verdicts } = await check(input, { spark: version });
        const { refused, rows: read } = results[input];
        if (misreadBy?.includes(version)) {
          expect.soft([verdicts[version], refused ? [] : read], input).toEqual(['warning', []]);
        } else {
          expect.soft(verdicts[version] === 'error', `${input}: ${refused}`).toBe(refused !== undefined);
          if (!refused) expect.soft(read, input).toEqual(bare?.[version] ?? rows);
        }
        if (output) expect.soft(results[output].refused ?? results[output].rows, output).toEqual(rows);
      }
    },
  };
}
