import { describe, expect, test } from 'vitest';
import { framed, jsonLines, pcap, pcapng } from '../../../scripts/f1/capture.ts';
import { race } from '../../../scripts/f1/race.ts';
import { Random } from '../../../scripts/random.ts';
import { layoutsOf } from '../../../src/formats/f1/catalogue.ts';
import { F1 } from '../../../src/formats/f1/format.ts';
import { YEARS } from '../../../src/formats/f1/years.ts';
import { Sink } from '../../../src/formats/sink.ts';
import { stringAt } from '../../../src/tables/strings.ts';
import { beginCase, FIRST_SEED, IS_SOAK, seeds } from '../../support/seeds.ts';

const join = (parts) => Buffer.concat([...parts]);

/** Reads as the pipeline does: in spans that end where `cut` says, given `piece` more bytes each time. */
function read(framing, bytes, piece) {
  const sink = new Sink('f1');
  const decoder = F1.decoder(sink, {});
  const state = {};
  for (let start = 0, seen = piece; start < bytes.length; seen += piece) {
    const before = JSON.parse(JSON.stringify(state));
    const span = { bytes: bytes.subarray(0, seen), start, end: Math.min(seen, bytes.length), base: 0 };
    const end = seen >= bytes.length ? bytes.length : framing.cut(span, state, {});
    framing.read({ ...span, bytes: bytes.subarray(0, end), end }, before, decoder, sink, {});
    start = end;
  }
  const kept = sink.batches().flatMap(({ schema, batch }) => {
    const column = (name) => batch.columns[schema.columns.findIndex((one) => one.name === name)];
    const [raw, offsets, times] = ['raw_bytes', 'input_offset', 'received_at'].map(column);
    return [...raw.valid.keys()]
      .filter((row) => raw.valid[row])
      .map((row) => ({
        table: schema.name,
        offset: offsets.values[row],
        time: times.valid[row] ? times.values[row] : null,
        bytes: Buffer.from(stringAt(raw.strings, raw.values[row])).toString('latin1'),
      }));
  });
  return { counts: sink.counts, kept: kept.sort((a, b) => a.offset - b.offset) };
}

function mutate(random, original) {
  let bytes = Buffer.from(original);
  for (let n = random.int(1, 12); n > 0; n--) {
    const at = random.int(0, random.chance(0.2) ? 120 : bytes.length);
    const junk = Buffer.from(
      Array.from({ length: random.int(1, 40) }, () => random.pick([0, 255, random.int(0, 255)])),
    );
    const kind = random.int(0, 3);
    if (kind === 0) junk.copy(bytes, Math.min(at, bytes.length), 0, 2);
    if (kind === 1) junk.copy(bytes, Math.min(at, bytes.length));
    if (kind === 2) bytes = join([bytes.subarray(0, at), junk, bytes.subarray(at)]);
    if (kind === 3) bytes = join([bytes.subarray(0, at), bytes.subarray(at + junk.length)]);
  }
  return random.chance(0.3) ? bytes.subarray(0, random.int(0, bytes.length)) : bytes;
}

describe('damaged input', () => {
  // Mostly events, whose shortness makes a mutation likely to hit a header.
  const all = [...race({ year: 2023, cars: 2, laps: 2, rate: 1, scale: 1, sparse: true, seed: 5 })];
  const datagrams = [...all.slice(0, 4), ...Array(3).fill(all.filter(({ bytes }) => bytes.length < 50))].flat();
  const six = { ipv6: true, link: 113, bigEndian: true, nanoseconds: true };

  test.each([
    ['pcap', join(pcap(framed(datagrams)))],
    ['pcapng', join(pcapng(framed(datagrams, six), six))],
    ['f1-json-lines', join(jsonLines(datagrams))],
    ['f1-datagrams', join(datagrams.map(({ bytes }) => bytes))],
  ])('%s keeps each record once, and gives the same wherever it is cut (seeded)', (name, file) => {
    const framing = F1.framings.find((one) => one.name === name);
    let decoded = 0;
    for (const seed of seeds(`F1, ${name}`, 150)) {
      const random = new Random(seed);
      const bytes = mutate(random, file);
      const { counts, kept } = read(framing, bytes, Infinity);
      expect(counts.records).toBe(counts.decoded + counts.rejected);
      expect(kept).toHaveLength(counts.records);
      expect(read(framing, bytes, random.int(1, 300))).toEqual({ counts, kept });
      if (name === 'f1-datagrams') expect(kept.map((record) => record.bytes).join('')).toBe(bytes.toString('latin1'));
      decoded += counts.decoded;
    }
    expect(decoded).toBeGreaterThan((150 * datagrams.length) / 3);
  });
});

test.each(YEARS)('random bytes behind any header of %i give values that fit their columns (seeded)', (year) => {
  beginCase('F1, random packets', year);
  const random = new Random(FIRST_SEED + year);
  const sink = new Sink('f1');
  const decoder = F1.decoder(sink, {});
  for (const [id, { bytes: length, idAt }] of layoutsOf(year).entries()) {
    for (let round = 0; round < 5; round++) {
      // A buffer of the packet's own size, so that a read past its end would throw.
      const bytes = Buffer.alloc(length).map(() => random.int(0, 255));
      bytes.writeUInt16LE(year);
      bytes[idAt] = id;
      decoder.decode(bytes, 0, length, 0, false);
    }
  }
  expect(sink.counts.records).toBe(5 * layoutsOf(year).length);
  // Among a soak's many packets, some count zero entries by chance, and so give no row.
  const empty = IS_SOAK ? (sink.counts.rejects.no_active_car ?? 0) : 0;
  expect(sink.counts.decoded).toBe(sink.counts.records - empty);
  for (const { schema, batch } of sink.batches()) {
    for (const [i, { name, type, labels, required }] of schema.columns.entries()) {
      const { valid, values } = batch.columns[i];
      const [low, high] = { bool: [0, 1], int8: [-128, 127], int16: [-32768, 32767], enum: [0, labels?.length - 1] }[
        type
      ] ?? [-Infinity, Infinity];
      const fits = (value, row) => (valid[row] ? !(value < low || value > high) : !required);
      expect(values.every(fits), `${schema.name}.${name}`).toBe(true);
    }
  }
});

test('a packet of lap positions that counts no laps is kept as a reject, whatever its slots hold', () => {
  // The packet has 1,131 bytes in 2025. Its id is byte 6, and the count of laps follows the header of 29 bytes.
  const bytes = Buffer.alloc(1131, 1);
  bytes.writeUInt16LE(2025);
  [bytes[6], bytes[29]] = [15, 0];
  const sink = new Sink('f1');
  F1.decoder(sink, {}).decode(bytes, 0, bytes.length, 0, false);
  expect(sink.counts).toMatchObject({ records: 1, decoded: 0, rejects: { no_active_car: 1 } });
});

test.each(YEARS)('a race in the format of %i keeps arrival order through its flashback', (year) => {
  const datagrams = [...race({ year, cars: 2, laps: 2, rate: 1, scale: 1, sparse: true, seed: year })];
  const { counts, kept } = read(F1.framings[0], join(pcap(framed(datagrams))), 50_000);
  expect(counts.decoded).toBe(datagrams.length);
  expect(kept.map(({ time }) => time)).toEqual(datagrams.map(({ time }) => time));
});
