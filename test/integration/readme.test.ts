/** Follows the README on a fresh checkout. A `text` block is what the block before it prints. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { journalled, receiver, rowCount, until } from '../support/capture.ts';
import { freshCheckout } from '../support/checkout.ts';
import { succeed } from '../support/command.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';

const PAGE = readFileSync(join(ROOT, 'README.md'), 'utf8');
const BLOCKS = [...PAGE.matchAll(/^```sh\n(.*?)^```\n(?:```text\n(.*?)^```\n)?/gms)].map(([, code, prints]) => ({
  code,
  prints,
}));
const FEED = 'tcp://receiver:30003';

let cwd;
beforeAll(async () => {
  cwd = await freshCheckout();
});
const shell = (code, env) => succeed('bash', ['-euo', 'pipefail', '-c', code], { cwd, env });

test('no block is passed over', () => {
  expect(PAGE.match(/^\s*```/gm)).toHaveLength(2 * (BLOCKS.length + BLOCKS.filter(({ prints }) => prints).length));
});

test.each(BLOCKS.filter(({ code }) => !code.includes(FEED)))('block %# runs', async ({ code, prints }) => {
  const printed = await shell(code);
  if (prints) expect(printed).toBe(prints);
  for (const [, output] of code.matchAll(/ (?:-o|>) (\S+)/g)) expect(existsSync(join(cwd, output)), output).toBe(true);
});

test('the capture records until Ctrl-C', async () => {
  const peer = await receiver();
  const { code } = BLOCKS.find((block) => block.code.includes(FEED));
  const child = spawn('bash', ['-c', code.replace(FEED, peer.url)], { cwd, detached: true });
  const closed = once(child, 'close');
  const log = readFileSync(fixture('sbs/readsb.sbs'));
  try {
    (await peer.connection()).write(log);
    await journalled(join(cwd, 'flights'), log);
  } finally {
    process.kill(-child.pid, 'SIGINT');
    await closed;
  }
  await until(() => rowCount(join(cwd, 'flights'), 'adsb_messages'));
  expect(await rowCount(join(cwd, 'flights'), 'adsb_messages')).toBe(log.toString().trim().split(/\r?\n/).length);
});

test('the global install gives a command', async () => {
  const prefix = scratch();
  await shell(/`(npm install --global .*?)`/.exec(PAGE)[1], { npm_config_prefix: prefix });
  expect(await succeed(join(prefix, 'bin/wakeline'), ['schema'])).toContain('ais_positions');
  // Packing deletes dist/ and builds it again.
  expect(await shell('npx wakeline schema')).toContain('ais_positions');
});

test("CI runs the README's test command", () => {
  const [, command] = /`([^`]+)` runs the tests/.exec(PAGE);
  expect(readFileSync(join(ROOT, '.ci/run'), 'utf8').split('\n')).toContain(command);
});
