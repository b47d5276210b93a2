/** `test/integration/dataset-kills.test.ts` kills the same commands at every step. */
import { test } from 'vitest';
import { CASES, expectToSurvive } from './kill-cases.ts';

test.each([
  ['remove --input', 'replace:2'],
  ['convert --replace', 'move:2'],
  ['a migration', 'commit:2'],
])('%s is all or nothing under SIGKILL at %s', (name, step) => expectToSurvive(CASES[name], step));
