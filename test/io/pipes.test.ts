import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { convert } from '../../src/index.ts';
import { MAIN } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';

const TEXT = readFileSync(fixture('sbs/readsb.sbs'), 'utf8');

function start(cwd, ...args) {
  const child = spawn(process.execPath, [MAIN, 'convert', ...args, '--threads', '1'], { cwd });
  onTestFinished(() => child.kill('SIGKILL'));
  return { child, exited: once(child, 'exit') };
}

describe.runIf(process.platform === 'linux')('a named pipe', () => {
  function folderWithPipe() {
    const folder = scratch();
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    return folder;
  }

  test('is read to its end, from a writer that comes late', async () => {
    const folder = folderWithPipe();
    const running = convert({ inputs: [join(folder, 'pipe')], output: join(folder, 'out'), threads: 1 });
    await writeFile(join(folder, 'pipe'), TEXT.repeat(20));
    expect((await running).decoded).toBe(TEXT.trim().split('\n').length * 20);
  });

  test.each(['no writer', 'a silent writer'])('with %s does not hold up SIGTERM', async (kind) => {
    const folder = folderWithPipe();
    const { child, exited } = start(folder, 'pipe', '-o', 'out.parquet');
    await vi.waitUntil(() => readdirSync(folder).length === 3, 20_000);
    const writer = kind === 'no writer' ? undefined : await open(join(folder, 'pipe'), 'w');
    await writer?.write(TEXT);
    child.kill('SIGTERM');
    expect(await exited).toEqual([130, null]);
    await writer?.close();
    expect(readdirSync(folder)).toEqual(['pipe']);
  });
});

test('when the reader of -o - goes away, the rejects are complete and no draft is left', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'in.sbs'), `${TEXT}first\n${TEXT.repeat(100)}last\n`);
  const { child, exited } = start(cwd, 'in.sbs', '-o', '-', '--rejects', 'rejects.parquet');
  child.stdout.destroy();
  expect(await exited).toEqual([0, null]);
  expect(readdirSync(cwd)).toEqual(['in.sbs', 'rejects.parquet']);
  expect(await sql(`select decode(raw_bytes) as raw from '${cwd}/rejects.parquet'`)).toEqual([
    { raw: 'first' },
    { raw: 'last' },
  ]);
});
