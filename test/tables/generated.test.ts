import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generatedFiles, staleFiles } from '../../scripts/generated.ts';
import { ROOT, scratch } from '../support/files.ts';

const files = generatedFiles();

test('schemas, the table reference and fixtures are up to date', () => {
  expect(staleFiles(files), 'Run `npm run generate`').toEqual([]);
});

test('a changed, a missing and a left-over file are all stale', () => {
  const copy = scratch();
  for (const folder of ['schemas', 'docs', 'fixtures'])
    cpSync(join(ROOT, folder), join(copy, folder), { recursive: true });
  writeFileSync(join(copy, 'schemas/rejects.json'), '{}');
  writeFileSync(join(copy, 'schemas/gone.json'), '{}');
  rmSync(join(copy, 'fixtures/sbs/readsb.sbs'));
  expect(staleFiles(files, copy)).toEqual(
    expect.arrayContaining(['schemas/rejects.json', 'schemas/gone.json', 'fixtures/sbs/readsb.sbs']),
  );
});
