/** However a feed is cut into reads and segments, its rows are those of the same bytes in one file. */
import { createSocket } from 'node:dgram';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { trafficBytes } from '../../scripts/adsb/files.ts';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { Random } from '../../scripts/random.ts';
import { expectSameRows, journalOf, rowCount, segmentsIn, startCapture, until } from '../support/capture.ts';
import { convert, wakeline } from '../support/command.ts';
import { from, sql, tableRows } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';
import { connected, converted, counts, EVER_DIADEM, packets } from './support.ts';

/** Sends the bytes in about `pieces` reads, each of which ends a segment. */
async function captured(bytes, pieces, args = []) {
  const random = new Random(7);
  const { peer, capture, dataset, socket } = await connected(['--roll', '1B', '--keep-journal', ...args]);
  for (let at = 0; at < bytes.length; await capture.received(at)) {
    const end = Math.min(bytes.length, at + random.int(1, Math.ceil((2 * bytes.length) / pieces)));
    socket.write(bytes.subarray(at, end));
    at = end;
  }
  return { dataset, url: peer.url, summary: await capture.stop(), kept: join(journalOf(dataset), 'kept') };
}

/** Each hundred lines twice, as from two stations. */
const repeated = (bytes) => Buffer.from(bytes.toString().replace(/(.*\n){100}/g, '$&$&'));

test.each([
  ['AIS', () => aisTrafficBytes(8000), []],
  [
    'AIS with repeats and a filter',
    () => repeated(aisTrafficBytes(600)),
    ['--dedupe', '10s', '--bbox', '-30,30,30,55'],
  ],
  ['AIS in every shape of line', () => readFileSync(fixture('ais/every-shape.nmea')), []],
  ['SBS-1', () => trafficBytes('sbs', 3000), ['--timezone', 'Europe/Oslo']],
  ['Beast', () => trafficBytes('beast', 60_000), []],
  ['AVR', () => trafficBytes('avr', 5000), ['--source', 'rooftop']],
  ['F1', () => Buffer.concat(packets()), []],
])('%s over TCP gives the rows of the same bytes in a file', async (_name, make, args) => {
  const bytes = make();
  const [live, file] = [await captured(bytes, 40, args), await converted(bytes, args)];
  expect(segmentsIn(live.kept).length).toBeGreaterThan(5);
  if (args.includes('--dedupe')) expect(Math.min(live.summary.duplicates, live.summary.filtered)).toBeGreaterThan(0);
  expect(counts(live.summary)).toEqual(counts(file.summary));
  await expectSameRows(live.dataset, file.dataset);
  expect(segmentsIn(journalOf(live.dataset))).toEqual([]);
});

test('a kept journal converts to the same dataset, also when compressed, and adds nothing to its own', async () => {
  const { dataset, kept, url } = await captured(aisTrafficBytes(3000), 12, ['--partition', 'day']);
  const [again, packed] = [scratch(), scratch()];
  for (const path of segmentsIn(kept))
    writeFileSync(join(packed, `${path.slice(kept.length)}.gz`), gzipSync(readFileSync(path)));
  await convert([packed, '-o', again, '--partition', 'day']);
  await expectSameRows(again, dataset, []);
  expect(await sql(`select distinct input from ${from(again, 'ais_positions')}`)).toEqual([{ input: url }]);
  expect((await convert([kept, '-o', dataset, '--partition', 'day'])).records).toBe(0);
});

test('raw gives a captured feed back, and verify passes it', async () => {
  const bytes = trafficBytes('beast', 2000);
  const { dataset } = await captured(bytes, 8);
  expect((await wakeline(['raw', dataset])).bytes.equals(bytes)).toBe(true);
  expect((await wakeline(['verify', dataset])).code).toBe(0);
});

/** Sends each line only when the one before is in a closed segment. */
async function linePerSegment(lines, args = []) {
  const { capture, dataset, socket } = await connected(['--roll', '1B', '--keep-journal', ...args]);
  for (const [index, line] of lines.entries()) {
    socket.write(`${line}\r\n`);
    await until(() =>
      segmentsIn(journalOf(dataset))
        .at(-1)
        ?.includes(`0${index + 2}-`),
    );
  }
  return { dataset, summary: await capture.stop() };
}

test('a message whose parts lie in two segments is one row', async () => {
  const before = Date.now();
  const { dataset, summary } = await linePerSegment(EVER_DIADEM);
  expect(summary).toMatchObject({ records: 2, decoded: 2 });
  const [row] = await tableRows(dataset, 'ais_static');
  expect(row).toMatchObject({ mmsi: 351759000, name: 'EVER DIADEM', raw: EVER_DIADEM.join('\n') });
  expect(row.received_at.getTime()).toBeGreaterThanOrEqual(before);
  expect(row.received_at.getTime()).toBeLessThanOrEqual(Date.now());
});

test('a first part that is held over a roll becomes a reject when the capture ends', async () => {
  const { summary } = await linePerSegment(EVER_DIADEM.slice(0, 1));
  expect(summary).toMatchObject({ records: 1, rejects: { orphan_fragment: 1 } });
});

test('a position pair that spans a roll gives its position', async () => {
  // The worked example of "The 1090 MHz Riddle", a second apart by the receiver's clock.
  const { dataset } = await linePerSegment([
    '@000000B71B008D40621D58C386435CC412692AD6;',
    '@0000016E36008D40621D58C382D690C8AC2863A7;',
  ]);
  const [, even] = await tableRows(dataset, 'modes_frames');
  expect(even.latitude).toBeCloseTo(52.2572, 4);
  expect(even.longitude).toBeCloseTo(3.9194, 4);
});

test('the second pass of a repeated hour is still known after a roll', async () => {
  const line = (time) => `MSG,5,1,1,4CA2D6,1,2024/10/27,${time},2024/10/27,${time},,37000,,,,,,,0,,0,0`;
  const { dataset } = await linePerSegment([line('02:59:59.000'), line('02:00:01.000')], ['--timezone', 'Europe/Oslo']);
  const times = (await tableRows(dataset, 'adsb_messages')).map((row) => row.received_at.toISOString());
  expect(times).toEqual(['2024-10-27T00:59:59.000Z', '2024-10-27T01:00:01.000Z']);
});

async function overUdp(datagrams, args = []) {
  const [dataset, socket] = [scratch(), createSocket('udp4')];
  onTestFinished(() => socket.close());
  const capture = await startCapture('udp://127.0.0.1:0', dataset, ['--roll', '20kB', ...args]);
  const [, port] = await capture.logged(/listening on 127\.0\.0\.1:(\d+)/);
  let sent = 0;
  for (const [index, datagram] of datagrams.entries()) {
    socket.send(datagram, Number(port), '127.0.0.1');
    sent += datagram.length;
    // No more at once than the smallest kernel buffer holds.
    if (index % 30 === 29) await capture.received(sent);
  }
  await capture.received(sent);
  return { dataset, summary: await capture.stop('SIGINT') };
}

test('F1 over UDP gives the rows of the same packets in a file', async () => {
  const [live, file] = [await overUdp(packets()), await converted(Buffer.concat(packets()))];
  expect(counts(live.summary)).toEqual(counts(file.summary));
  await expectSameRows(live.dataset, file.dataset);
});

test('a datagram is one packet, and a stray one of another format decides nothing', async () => {
  const [first, ...rest] = packets();
  const { summary } = await overUdp([`${EVER_DIADEM[0]}\n`, first, ...rest, Buffer.concat([first, first]), 'hello']);
  expect(summary.tables.f1_car_telemetry).toBeGreaterThan(0);
  expect(summary.records).toBe(rest.length + 4);
  expect(summary.rejects).toMatchObject({ wrong_length: 1, orphan_fragment: 1 });
});

test('datagrams of AIS need no line ending, and may hold several lines', async () => {
  const { dataset, summary } = await overUdp([...EVER_DIADEM, '', `${EVER_DIADEM.join('\r\n')}\r\n`]);
  expect(summary).toMatchObject({ records: 4, decoded: 4 });
  expect(await rowCount(dataset, 'ais_static')).toBe(2);
});
