/** What every function of the library does alike. `publish` needs a broker, and is in integration/kafka-publish. */
import { getEventListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import * as wakeline from '../../src/index.ts';
import { receiver, rowCount } from '../support/capture.ts';
import { run } from '../support/command.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';
import { callsOf } from './calls.js';

const { capture, convert, createDecoder, IncompleteError, publish, WakelineError } = wakeline;
const SBS = fixture('sbs/readsb.sbs');
const LOGS = [SBS, fixture('modes/traffic.avr')];
const SBS_LINES = readFileSync(SBS, 'utf8').trim().split(/\r?\n/).length;
const calls = await callsOf(wakeline, scratch(), LOGS);

const codeOf = async (call) => {
  const error = await (async () => call())().then(
    () => 'no error',
    (thrown) => thrown,
  );
  return error instanceof WakelineError ? error.code : error;
};

describe.each(Object.keys(calls))('%s', (name) => {
  const { run, wrong } = calls[name];
  // As AbortSignal.timeout gives it. It must not be taken for a fault of the files.
  const reason = new DOMException('Too late', 'TimeoutError');

  test('reports progress that never goes back and reaches its total, and lets go of the signal', async () => {
    const [reports, { signal }] = [[], new AbortController()];
    await run({ signal, onProgress: (progress) => reports.push(progress) });
    const [[totalKey, total]] = Object.entries(reports.at(-1)).filter(([key]) => key.startsWith('total'));
    const done = reports.map((report) => report[totalKey.slice('total'.length).toLowerCase()]);
    expect(total).toBeGreaterThan(0);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(done.at(-1)).toBe(total);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test("rejects with the signal's reason if it has aborted already", async () => {
    await expect(run({ signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  });

  test("rejects with the signal's reason if it aborts on the way", async () => {
    const stop = new AbortController();
    await expect(run({ signal: stop.signal, onProgress: () => stop.abort(reason) })).rejects.toBe(reason);
  });

  test('fails with a WakelineError, whose code says whose fault it is', async () => {
    for (const [code, call] of wrong) expect.soft(await codeOf(call), String(call)).toBe(code);
  });
});

test('convert names the inputs that failed, and counts the rest', async () => {
  const error = await convert({ inputs: [SBS, fixture('archives/encrypted.zip')], output: scratch() }).catch((e) => e);
  expect(error).toBeInstanceOf(IncompleteError);
  expect(error).toMatchObject({ code: 'input', summary: { decoded: SBS_LINES } });
  expect(error.failures[0].message).toContain('encrypted.zip');
});

test('capture reports its state, and when it is aborted finishes its files and resolves', async () => {
  const [peer, output, stop] = [await receiver(), scratch(), new AbortController()];
  const bytes = readFileSync(SBS);
  const onProgress = ({ receivedBytes }) => receivedBytes === bytes.length && stop.abort(new Error('Enough'));
  const capturing = capture({ url: peer.url, output, threads: 1, signal: stop.signal, onProgress });
  (await peer.connection()).write(bytes);
  expect(await capturing).toMatchObject({ decoded: SBS_LINES });
  expect(await rowCount(output, 'adsb_messages')).toBe(SBS_LINES);
});

test('capture, publish and the decoder fail with a WakelineError too', async () => {
  const { url } = await receiver();
  const signal = AbortSignal.abort();
  const junk = createDecoder();
  junk.push(Buffer.from('No telemetry.\n'));
  for (const [code, call] of [
    ['usage', () => capture({ url: SBS, output: scratch(), signal })],
    ['usage', () => capture({ url, signal })],
    ['output', () => capture({ url, output: join(SBS, 'below'), signal })],
    ['usage', () => publish({ inputs: [SBS], to: url })],
    ['usage', () => publish({ inputs: SBS, to: url })],
    ['usage', () => createDecoder({ format: 'morse' })],
    ['usage', () => createDecoder().push('MSG,3,1,1')],
    ['input', () => junk.end()],
  ]) {
    expect.soft(await codeOf(call), String(call)).toBe(code);
  }
});

const link = (path) => JSON.stringify(pathToFileURL(join(ROOT, path)));
const program = (text, ...args) => run(process.execPath, ['--input-type=module', '-e', text, ...args], { cwd: ROOT });

test('a program that succeeds and fails with each function prints nothing, and ends by itself', async () => {
  const peer = await receiver();
  const ended = program(
    `import * as wakeline from 'wakeline';
    import { callsOf } from ${link('test/library/calls.js')};
    const [folder, url, ...logs] = process.argv.slice(1);
    const listeners = () => ['SIGINT', 'SIGTERM', 'uncaughtException'].map((name) => process.listenerCount(name));
    const before = String(listeners());
    const stop = new AbortController();
    const onProgress = ({ receivedBytes }) => receivedBytes > 0 && stop.abort();
    await wakeline.capture({ url, output: folder + '/live', threads: 1, signal: stop.signal, onProgress });
    for (const { run, wrong } of Object.values(await callsOf(wakeline, folder, logs))) {
      await run({});
      for (const [, call] of wrong) await call().catch(() => {});
    }
    console.log('The end', process.exitCode, before === String(listeners()));`,
    scratch(),
    peer.url,
    ...LOGS,
  );
  await Promise.race([ended, peer.connection().then((socket) => socket.write(readFileSync(SBS)))]);
  expect(await ended).toMatchObject({ code: 0, stdout: 'The end undefined true\n', stderr: '' });
});
