/**
 * `fixtures/journal-v1` was written by the first release, and must never be made again: every later one has to open
 * it. It holds four feeds, a record a second from 06:00:01, and its last segment is still open, with a torn write.
 */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { journalOf, segmentsIn, startCapture } from '../support/capture.ts';
import { convert, wakeline } from '../support/command.ts';
import { tableRows } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';

const JOURNAL = fixture('journal-v1');
const at = (second) => new Date(Date.UTC(2024, 4, 17, 6, 0, second));

async function expectClosedSegments(dataset) {
  expect(await tableRows(dataset, 'ais_static')).toMatchObject([
    { name: 'EVER DIADEM', input: 'tcp://harbour:5631', source: 'pier', received_at: at(1) },
  ]);
  expect(await tableRows(dataset, 'modes_frames')).toMatchObject([
    { callsign: 'KLM1023', input: 'tcp://rooftop:30005', received_at: at(3) },
    { latitude: null, received_at: at(3) },
    { latitude: expect.closeTo(52.2572, 4), longitude: expect.closeTo(3.9194, 4), received_at: at(4) },
  ]);
  expect(await tableRows(dataset, 'f1_event')).toMatchObject([
    { event_code: 'SSTA', session_uid: '1234', received_at: at(5) },
  ]);
}

test('a capture recovers and converts a journal of version 1', async () => {
  const dataset = scratch();
  cpSync(JOURNAL, journalOf(dataset), { recursive: true });
  const capture = await startCapture('udp://127.0.0.1:0', dataset);
  expect(await capture.stop()).toMatchObject({ records: 7, decoded: 7 });
  await expectClosedSegments(dataset);
  expect(await tableRows(dataset, 'ais_positions')).toMatchObject([
    { mmsi: 477553000, source: 'buoy', received_at: at(6) },
  ]);
  const { feeds } = JSON.parse(readFileSync(join(journalOf(dataset), 'state.json'), 'utf8'));
  expect(feeds['kafka://broker:9092/ais-raw'].positions).toEqual([{ topic: 'ais-raw', partition: 2, offset: 41 }]);
});

test('convert reads its closed segments', async () => {
  const dataset = scratch();
  expect(await convert([join(JOURNAL, '*.wlj'), '-o', dataset])).toMatchObject({ records: 6, decoded: 6 });
  await expectClosedSegments(dataset);
});

test('a frame that was damaged on disk becomes a reject, and the next is read', async () => {
  const first = readFileSync(segmentsIn(JOURNAL)[0]);
  const frame = first.subarray(first.indexOf('!AIVDM') - 30, first.indexOf('\r\n') + 2);
  const damaged = Buffer.from(frame).fill('x', 40, 41);
  const header = first.subarray(0, first.indexOf(10) + 1);
  const second = readFileSync(segmentsIn(JOURNAL)[1]);
  const last = second.subarray(second.indexOf('!AIVDM,2,2') - 30, second.lastIndexOf('*25') + 5);
  const path = join(scratch(), 'damaged.wlj');
  writeFileSync(path, Buffer.concat([header, damaged, frame, last]));
  expect(await convert([path, '-o', scratch()])).toMatchObject({
    records: 3,
    decoded: 2,
    rejects: { bad_checksum: 1 },
  });
});

test('a segment of a later version asks for an upgrade', async () => {
  const [path, header] = [join(scratch(), 'later.wlj'), '{"version":3}'];
  writeFileSync(path, `wakeline-journal ${header} ${crc32(header)}\n`);
  const { code, stderr } = await wakeline(['convert', path, '-o', scratch()]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('journal version 3. Upgrade Wakeline')]);
});
