/**
 * The command on Node for Windows, under Wine. This shows that the code runs there. Wine allows some things that
 * Windows refuses, and `test/platforms/windows.test.ts` covers those. `.ci/install-tools windows` installs the tools.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { journalled, receiver, rowCount, until } from '../support/capture.ts';
import { succeed } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow, fixture, ROOT, scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';

const BYTES = readFileSync(fixture('sbs/readsb.sbs'));
const LINES = BYTES.toString().trim().split(/\r?\n/);
const cwd = scratch();
const env = { ...process.env, WINEPREFIX: tool('wine'), WINEDEBUG: '-all' };

beforeAll(async () => {
  for (const name of ['package.json', 'package-lock.json', 'dist', 'schemas']) {
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  }
  const flags = ['--omit=dev', '--os=win32', '--cpu=x64', '--ignore-scripts', '--prefer-offline', '--no-audit'];
  await succeed('npm', ['ci', ...flags], { cwd });
});

/** Under Wine, Node can write its output to files but not to pipes. */
function start(...args) {
  const folder = scratch();
  const paths = ['stdout', 'stderr'].map((name) => join(folder, name));
  const files = paths.map((path) => openSync(path, 'w'));
  const command = [tool('windows-node', 'node.exe'), 'dist/cli/main.js', ...args];
  const child = spawn('wine', command, { cwd, env, stdio: ['ignore', ...files] });
  for (const file of files) closeSync(file);
  const ended = once(child, 'close').then(([code]) => {
    const [stdout, stderr] = paths.map((path) => readFileSync(path, 'utf8'));
    return { code, stdout, stderr };
  });
  onTestFinished(() => child.kill('SIGKILL') && ended);
  return { child, ended };
}

async function wakeline(...args) {
  const { code, stdout, stderr } = await start(...args).ended;
  expect(code, stderr).toBe(0);
  return stdout;
}

const recordsIn = async (dataset) =>
  (await sql(`select raw from ${from(join(cwd, dataset), 'adsb_messages')}`)).map(({ raw }) => raw).sort();

test.each(['snappy', 'zstd'])('convert, compact, verify, query, info and raw work with %s', async (codec) => {
  const dataset = `data sets\\${codec}`;
  const filesNow = () => filesBelow(join(cwd, 'data sets', codec, 'adsb_messages'));
  for (const half of [0, 1]) {
    writeFileSync(join(cwd, `${half}.sbs`), `${LINES.filter((_, i) => i % 2 === half).join('\r\n')}\r\n`);
    await wakeline('convert', `.\\${half}.sbs`, '-o', dataset, '--compression', codec, '--threads', '2');
  }
  const before = filesNow();
  await wakeline('compact', dataset);
  expect(filesNow().length).toBeLessThan(before.length);
  await wakeline('verify', dataset);
  expect(await recordsIn(`data sets/${codec}`)).toEqual(LINES.toSorted());
  const counted = await wakeline('query', dataset, 'select count(*)::int as n from adsb_messages', '--json');
  expect(JSON.parse(counted)).toEqual({ n: LINES.length });
  expect(await wakeline('info', dataset)).toContain('adsb_messages');
  expect((await wakeline('raw', dataset)).trim().split(/\r?\n/).sort()).toEqual(LINES.toSorted());
});

test('a single file is written, and replaced', async () => {
  cpSync(fixture('sbs/readsb.sbs'), join(cwd, 'all.sbs'));
  for (const flags of [[], ['--overwrite']]) await wakeline('convert', 'all.sbs', '-o', 'all.parquet', ...flags);
  expect(await sql(`select raw from '${join(cwd, 'all.parquet')}'`)).toEqual(LINES.map((raw) => ({ raw })));
});

test('a capture keeps out a second one, loses nothing when it is killed, and finishes at Ctrl-C', async () => {
  const [server, dataset] = [await receiver(), join(cwd, 'live')];
  const capture = () => start('capture', server.url, '-o', 'live', '--format', 'sbs');
  const first = capture();
  (await server.connection()).write(BYTES);
  await journalled(dataset, BYTES);
  const refused = await capture().ended;
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('Another capture is running')]);
  first.child.kill('SIGKILL');
  await first.ended;

  const second = capture();
  const socket = await server.connection(2);
  await until(async () => (await rowCount(dataset, 'adsb_messages')) === LINES.length);
  socket.write(BYTES);
  await journalled(dataset, BYTES);
  // Wine turns this signal into Ctrl-C.
  second.child.kill('SIGINT');
  const { code, stderr } = await second.ended;
  expect(code, stderr).toBe(0);
  expect(await recordsIn('live')).toEqual([...LINES, ...LINES].sort());
  await wakeline('verify', 'live');
});
