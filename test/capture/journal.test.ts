/** What cannot be had on demand from a real disk or clock: a stall, a power cut, the end of summer time. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { JournalFolder } from '../../src/journal/folder.ts';
import { encodeFrame, encodeMark, FLAG } from '../../src/journal/frames.ts';
import { encodeHeader } from '../../src/journal/header.ts';
import { recover } from '../../src/journal/recover.ts';
import { JournalWriter } from '../../src/journal/writer.ts';
import { FormatDetector } from '../../src/recording/format-detector.ts';
import { Monitor } from '../../src/recording/monitor.ts';
import { JournalRecorder } from '../../src/recording/recorder.ts';
import { convert } from '../support/command.ts';
import { tableRows } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';

async function openFolder() {
  const folder = await JournalFolder.open(scratch());
  onTestFinished(() => folder.close());
  return folder;
}

const position = (offset) => ({ topic: 'ships', partition: 0, offset });
const frame = (offset) =>
  encodeFrame(
    { flags: FLAG.message, time: 1, offset: 9 * offset, position: position(offset) },
    Buffer.from('a record\n'),
  );
const HOLE = Buffer.alloc(frame(1).length);

test.each([
  ['ends a segment, so that no position passes over it', [frame(0), HOLE, frame(2)], 1, 0],
  ['is only damage if a sync followed', [frame(0), HOLE, frame(2), encodeMark(FLAG.synced), frame(3)], 5, 3],
])('a hole %s', async (_name, frames, kept, last) => {
  const folder = await openFolder();
  const header = encodeHeader({
    version: 1,
    id: 'a',
    input: 'feed',
    format: 'ais',
    framing: 'lines',
    offset: 0,
    state: {},
  });
  const path = join(folder.path, '0000000001-20240517T060000Z');
  writeFileSync(`${path}.open`, Buffer.concat([header, ...frames]));
  await recover(folder, () => {});
  expect(readFileSync(`${path}.wlj`)).toEqual(Buffer.concat([header, ...frames.slice(0, kept)]));
  expect(folder.reached('feed').positions).toEqual([position(last)]);
});

test('while the disk takes nothing, datagrams beyond 128 MiB are dropped, counted and logged once', async () => {
  const warnings = [];
  const monitor = new Monitor('feed', (event) => warnings.push(event));
  // A writer that is never run is a disk that never answers.
  const writer = new JournalWriter(await openFolder(), { input: 'feed' }, { seconds: 300 }, {});
  const recorder = new JournalRecorder(writer, new FormatDetector('f1', undefined), monitor);
  const datagram = Buffer.alloc(2 ** 20);
  for (let i = 0; i < 140; i++) recorder.message(datagram);
  expect(monitor.status()).toMatchObject({ receivedBytes: 128 * 2 ** 20, dropped: 12 });
  expect(warnings).toEqual([{ level: 'warning', message: expect.stringContaining('1 datagram dropped') }]);
});

test('the time of arrival tells which pass of a repeated hour an SBS-1 line is in', async () => {
  const line = Buffer.from('MSG,5,1,1,4CA2D6,1,2024/10/27,02:30:00.000,2024/10/27,02:30:00.000,,37000,,,,,,,0,,0,0\n');
  const passes = [new Date('2024-10-27T00:30:00Z'), new Date('2024-10-27T01:30:00Z')];
  const frames = passes.map((time, i) =>
    encodeFrame({ flags: 0, time: 1000 * time + 2e6, offset: i * line.length }, line),
  );
  const header = { version: 1, id: 'a', input: 'feed', format: 'sbs', framing: 'sbs_lines', offset: 0, state: {} };
  const [path, dataset] = [join(scratch(), 'night.wlj'), scratch()];
  writeFileSync(path, Buffer.concat([encodeHeader(header), ...frames]));
  await convert([path, '-o', dataset, '--timezone', 'Europe/Oslo']);
  expect((await tableRows(dataset, 'adsb_messages')).map((row) => row.received_at)).toEqual(passes);
});
