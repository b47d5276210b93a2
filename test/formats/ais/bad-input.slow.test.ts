import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checksummed, tagBlock } from '../../../scripts/ais/encoder.ts';
import { aisLines, aisTrafficBytes } from '../../../scripts/ais/traffic.ts';
import { Random } from '../../../scripts/random.ts';
import { MAX_PAYLOAD_CHARACTERS } from '../../../src/formats/ais/payload.ts';
import { MAX_RECORD_BYTES } from '../../../src/formats/format.ts';
import { convert } from '../../support/command.ts';
import { decode } from '../../support/decode.ts';
import { sql } from '../../support/duckdb.ts';
import { fixture, scratch } from '../../support/files.ts';
import { mutated } from '../../support/mutate.ts';
import { seeds } from '../../support/seeds.ts';
import { EPOCH, MICROS, POSITION, read, sentence } from './support.ts';

const PAYLOAD = POSITION.split(',')[5];
const TAG = tagBlock(`s:one,c:${EPOCH}`);

test.each([
  ['# started', 'comment'],
  [`# ${POSITION}`, 'comment'],
  ['\x1a', 'comment'],
  ['time,nmea', 'header'],
  [';;;', 'empty_row'],
  [`$${checksummed('GPZDA,060100.00,17,05,2024,00,00')}`, 'other_sentence'],
  [sentence('AIPWR,UNIT=0,POWER=1'), 'other_sentence'],
  [`${EPOCH} ${sentence('AIPWR,UNIT=0,POWER=1')}`, 'other_sentence'],
  [`${TAG}$${checksummed('BSALR,,006,V,V,general failure')}`, 'other_sentence'],
  ['Welcome to the feed!', 'unrecognised'],
  ['\x00\xff\xfe\x80\x1b[0m', 'unrecognised'],
  [POSITION.slice(1), 'truncated'],
  [POSITION.slice(20), 'truncated'],
  [`$${POSITION.slice(1)}`, 'malformed'],
  ['$PGHP,1,2024,5,17,6,0,0,0,257,,1,1,00*00', 'malformed'],
  [sentence(`AIVDM,0,1,,A,${PAYLOAD},0`), 'malformed'],
  [sentence(`AIVDM,2,3,0,A,${PAYLOAD},0`), 'malformed'],
  [sentence(`AIVDM,1,1,,A,${PAYLOAD},7`), 'malformed'],
  [sentence(`AIVDM,1,1,,A,${PAYLOAD}X,0`), 'bad_payload'],
  [sentence('AIVDM,1,1,,A,,0'), 'too_short'],
  [sentence('AIVDM,1,1,,A,,6'), 'too_short'],
])('%j is kept byte for byte as %s, and costs only itself', (line, reason) => {
  const { rows, rejects } = read(Buffer.from([POSITION, line, POSITION].join('\n'), 'latin1'));
  expect(rows).toMatchObject(Array(2).fill({ raw: POSITION, received_at: null }));
  expect(rejects).toMatchObject([{ reason, raw_bytes: new Uint8Array(Buffer.from(line, 'latin1')) }]);
});

test('a line that is cut anywhere gives no row', () => {
  const line = TAG + POSITION;
  for (let length = 1; length < line.length; length++) {
    const reason = length === TAG.length ? 'unused_metadata' : 'truncated';
    expect(read([line.slice(0, length)]).counts.rejects, line.slice(0, length)).toEqual({ [reason]: 1 });
  }
});

test('a line that is spliced onto a cut one is decoded, with its own time and station', () => {
  const cut = tagBlock(`s:other,c:${EPOCH - 5}`) + POSITION;
  for (let length = 1; length <= cut.length; length++) {
    const line = cut.slice(0, length) + TAG + POSITION;
    const { rows } = read([line]);
    expect(rows.length, line).toBe(length < cut.length ? 1 : 2);
    expect(rows.at(-1), line).toMatchObject({ received_at: MICROS, source: 'one', speed_knots: 10.1 });
  }
});

test.each([
  ['CRLF', '', '\r\n'],
  ['CR CR LF', '', '\r\r\n'],
  ['CR', '', '\r'],
  ['a BOM', '\ufeff', '\n'],
  ['blank lines', '\n \n', '\n\t\n\n'],
  ['a BOM before every line', '', '\n\ufeff'],
])('%s changes nothing', (_, start, ending) => {
  const lines = readFileSync(fixture('ais', 'every-shape.nmea'), 'utf8').trim().split('\n');
  const values = ({ rows, counts }) => [counts, rows.map(({ input_offset, ...row }) => row)];
  expect(values(read(start + lines.join(ending), { format: undefined }))).toEqual(values(read(lines)));
});

describe('limits', () => {
  test('3 MB of sentences on one line give what they do on lines of their own', () => {
    const lines = [...aisLines(40_000)];
    const raws = (text) => Object.values(decode(text).tables).map((rows) => rows.map(({ raw }) => raw).join('|'));
    expect(lines.join('').length).toBeGreaterThan(3e6);
    expect(raws(lines.join(''))).toEqual(raws(lines.join('\n')));
  });

  test('a longer line than the limit is kept in pieces, and the next is decoded', () => {
    const { rows, rejects } = read(['x'.repeat(2 * MAX_RECORD_BYTES + 5), POSITION], { piece: 2 ** 20 });
    expect(rejects.map(({ raw_bytes }) => raw_bytes.length)).toEqual([MAX_RECORD_BYTES, MAX_RECORD_BYTES, 5]);
    expect(rejects[0].reason).toBe('line_too_long');
    expect(rows).toHaveLength(1);
  });

  test('a payload may have 4,096 characters, in one part or several', () => {
    const payload = '8'.repeat(MAX_PAYLOAD_CHARACTERS);
    const bodies = [`1,1,,A,${payload}`, `1,1,,A,${payload}8`, `2,1,0,A,${payload}`, '2,2,0,A,8'];
    const { rows, counts } = read(bodies.map((body) => sentence(`AIVDM,${body},0`)));
    expect(rows).toMatchObject([{ payload_bits: 4096 * 6 }]);
    expect(counts.rejects).toEqual({ wrong_length: 3 });
  });

  test.each(['\\', '$', '!', '*', ',', '1', '1 ', '2024-', '\\c:1', '$PGHP,1,', '!AIVDM', '!AIVDM,\\'])(
    'a megabyte of %j before and after a sentence does not stall the decoder',
    (unit) => {
      const junk = unit.repeat(2 ** 20 / unit.length);
      expect(decode(junk + POSITION + junk, { format: 'ais', table: 'ais_link' }).counts.filtered).toBe(1);
    },
  );
});

describe('mutated and cut input', () => {
  const original = Buffer.concat(
    ['every-shape.nmea', 'every-type.nm4'].map((name) => readFileSync(fixture('ais', name))),
  );

  const squeezed = (text) => text.replace(/[\r\n \t\ufeff\ufffd]|[^\0-\x7f]/g, '');

  test('adds up and loses no byte (seeded)', () => {
    for (const seed of seeds('AIS lines', 16)) {
      const random = new Random(seed);
      const bytes = mutated(original, random, { edits: 400, marks: '\\!$*,\n\r#019' });
      const options = { ignoreChecksums: seed % 2 === 1 };
      const { rows, rejects, counts } = read(bytes, options);
      const records = [
        ...rows.flatMap(({ raw }) => raw.split('\n')),
        ...rejects.map((row) => `${Buffer.from(row.raw_bytes)}`),
      ];

      expect(counts).toMatchObject({ records: records.length, decoded: records.length - rejects.length });
      expect(rows.length).toBeGreaterThan(200);
      expect(rejects.length).toBeGreaterThan(50);
      const characters = (text) => [...squeezed(text)].sort().join('');
      expect(characters(records.join(''))).toBe(characters(bytes.toString()));
      expect(read(bytes, { ...options, piece: random.int(1, 300) })).toEqual({ rows, rejects, counts });
    }
  });
});

test('trap 10: workers join the parts that lie across their slices', async () => {
  const folder = scratch();
  const [input, output] = [join(folder, 'in.nm4'), join(folder, 'out.parquet')];
  // Every line has parts of other messages before and after it, so any cut separates some.
  const pairs = aisTrafficBytes(4000)
    .toString()
    .match(/.*,2,1,\d,.*\n.*\n/g);
  const [firsts, seconds] = [0, 1].map((part) =>
    pairs.map((pair, i) => `${pair.split('\n')[part].replace(/^\\.*\\/, `\\s:${i}\\`)}\n`),
  );
  const chain = firsts.map((first, i) => first + seconds.at(i - 1)).join('');
  const rounds = Math.ceil((5 * MAX_RECORD_BYTES) / chain.length);
  writeFileSync(input, firsts.at(-1) + chain.repeat(rounds) + seconds.at(-1));

  expect(await convert([input, '-o', output, '--threads', 2])).toMatchObject({ rejected: 0 });
  const [found] = await sql(`select count(*)::int as messages from '${output}' where message_type = 5`);
  expect(found).toEqual({ messages: rounds * pairs.length + 1 });
});
