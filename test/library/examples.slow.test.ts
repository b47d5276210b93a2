import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { receiver } from '../support/capture.ts';
import { run } from '../support/command.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';

const PAGE = readFileSync(join(ROOT, 'docs/library.md'), 'utf8');
const EXAMPLES = [...PAGE.matchAll(/^## ([^\n]+)\n(?:(?!^## ).)*?```js\n(.*?)```\n```text\n(.*?)```/gms)];
const FEED = 'tcp://receiver:30003';

const cwd = scratch();
mkdirSync(join(cwd, 'node_modules'));
symlinkSync(ROOT, join(cwd, 'node_modules/wakeline'));
cpSync(fixture('sbs/readsb.sbs'), join(cwd, 'flights.sbs'));

test('every example of docs/library.md is run', () => {
  expect(EXAMPLES).toHaveLength(PAGE.match(/^```js/gm).length);
});

// In the page's order, since the later ones use the files of the first.
test.each(EXAMPLES.map((match) => match.slice(1)))('"%s" prints what the page says', async (_, code, output) => {
  const peer = await receiver();
  const args = ['--input-type=module', '-e', code.replace(FEED, peer.url)];
  const ended = run(process.execPath, args, { cwd });
  if (code.includes(FEED)) (await peer.connection()).write(readFileSync(join(cwd, 'flights.sbs')));
  expect(await ended).toMatchObject({ code: 0, stdout: output, stderr: '' });
});
