/** The Python script of the guide to a nightly job, on the dataset that the guide makes before its shell script. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, succeed } from '../support/command.ts';
import { ROOT, scratch } from '../support/files.ts';
import { withWakelineOnPath } from '../support/installed.ts';
import { writeJourneys } from '../support/journeys.ts';
import { tool } from '../support/tools.ts';

const GUIDE = readFileSync(join(ROOT, 'docs/guides/nightly-job.md'), 'utf8');

test('the script prints what the guide shows, and fails on a file that is no log', async () => {
  const options = { cwd: scratch(), env: withWakelineOnPath() };
  writeJourneys(options.cwd);
  for (const [, code] of GUIDE.split('## From cron')[0].matchAll(/^```sh\n(.*?)^```/gms)) {
    await succeed('bash', ['-euc', code], options);
  }
  writeFileSync(join(options.cwd, 'nightly.py'), /^```python\n(.*?)^```/ms.exec(GUIDE)[1]);
  const [, args, prints] = /\$ python3 (.*)\n +(.*\n)/.exec(GUIDE);
  const nightly = () => run(tool('spark-4.1', 'bin/python'), args.split(' '), options);

  expect(await nightly()).toMatchObject({ code: 0, stdout: prints, stderr: '' });

  writeFileSync(join(options.cwd, 'logs/README'), 'Not a log.\n');
  expect(await nightly()).toMatchObject({ code: 1, stdout: expect.stringContaining('Not converted: logs/README') });
});
