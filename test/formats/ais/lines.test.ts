/** What surrounds a sentence: times, stations and checksums. */
import { describe, expect, test } from 'vitest';
import { checksummed, sentences, tagBlock } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { SHAPES } from '../../../scripts/ais/shapes.ts';
import { EPOCH, MICROS, POSITION, read, sentence, voyage } from './support.ts';

/** A one-part and a two-part message in a shape, and the rows that they must give. */
function inShape({ lines, time, hasStation }, index) {
  const station = `r00366${index}`;
  const messages = [[POSITION], voyage('A')].map((parts, i) => {
    const millis = (EPOCH + index * 2 + i) * 1000 + 456;
    const received_at = { seconds: (millis - 456) * 1000, milliseconds: millis * 1000 }[time] ?? null;
    const row = { message_type: i ? 5 : 1, received_at, source: hasStation ? station : null };
    return { lines: lines(parts, millis, station), row };
  });
  return { lines: messages.flatMap(({ lines }) => lines), rows: messages.map(({ row }) => row) };
}

describe('line shapes', () => {
  test.each(Object.keys(SHAPES))('%s keeps its time and station', (name) => {
    const { lines, rows } = inShape(SHAPES[name], 0);
    const found = read(lines, { format: undefined });
    expect(found.rows).toMatchObject(rows);
    expect(found.counts.warnings).toEqual({});
    expect(found.counts.rejects).toEqual(name.includes('GPS') ? { other_sentence: 2 } : {});
    const kept = lines.filter((line) => !line.startsWith('$GP'));
    expect(found.rows.map(({ raw }) => raw.replaceAll('\n', '')).join('')).toBe(kept.join(''));
  });

  test('any shape can follow any other, and lends it nothing', () => {
    const shapes = Object.values(SHAPES);
    const mixed = shapes.flatMap((first) => shapes.flatMap((second) => [first, second])).map(inShape);
    expect(read(mixed.flatMap(({ lines }) => lines)).rows).toMatchObject(mixed.flatMap(({ rows }) => rows));
  });

  test('a line of a satellite archive has the time of reception and of arrival on the ground', () => {
    const raw = '1569888002\\s:VENDOR,q:u,c:1569884202*4F\\!AIVDM,1,1,,B,1:kJS6001UJgA`mV1sFrGHAP0@L;,0*56';
    expect(read([raw]).rows).toMatchObject([
      {
        ...{ relayed_at: 1569888002e6, received_at: 1569884202e6, source: 'VENDOR', channel: 'B', message_type: 1 },
        ...{ mmsi: 725000984, latitude: -45.385661666666664, longitude: -73.55857, speed_knots: 10.1, raw },
      },
    ]);
  });

  test('sentences glued on a line are records, each with its own prefix and suffix', () => {
    const tagged = tagBlock(`s:one,c:${EPOCH}`) + POSITION;
    const records = [tagged, `${POSITION},r2,${EPOCH + 1}`, tagged, POSITION, `${EPOCH + 2}.5 ${POSITION}`];
    const { rows } = read(records.join(''));
    expect(rows.map(({ raw }) => raw)).toEqual(records);
    expect(rows.map(({ received_at }) => received_at)).toEqual([MICROS, MICROS + 1e6, MICROS, null, MICROS + 2.5e6]);
  });

  test.each([
    ['a VSI line', 'a group with a VSI line', { signal_dbm: -97, slot_number: 1234, arrival_seconds: 0 }],
    [
      'a Coast Guard suffix',
      'trailing signal fields and two epochs',
      { signal_dbm: -109, slot_number: 2105, arrival_seconds: 56.137, relayed_at: MICROS + 31e6 },
    ],
    ['a late trailing time', 'a $PGHP line and trailing milliseconds', { relayed_at: MICROS + 1800e6 }],
    ['a lone trailing time', 'a trailing epoch', { relayed_at: null, signal_dbm: null }],
  ])('what %s says about the reception is kept', (_, shape, row) => {
    expect(read(SHAPES[shape].lines([POSITION], EPOCH * 1000, 'r1')).rows).toMatchObject([row]);
  });

  test.each([
    [{ address: 'BSVDM', channel: '1' }, 'A', false],
    [{ address: '=IVDM', channel: '2' }, 'B', false],
    [{ address: '--VDM', channel: 'C', id: 7 }, 'C', false],
    [{ address: 'AIVDO', channel: '' }, null, true],
  ])('a sentence with %j is decoded', (options, channel, own_station) => {
    expect(read(sentences(EVERY_TYPE[1], options)).rows).toMatchObject([{ channel, own_station }]);
  });
});

describe('times', () => {
  const timeOf = (line, options) => read([line.replace('S', POSITION)], options).rows[0].received_at;

  test.each([
    [`${EPOCH}123456789 S`, MICROS + 123_456],
    [`${EPOCH}123456 S`, MICROS + 123_456],
    ['2024-05-17T08:00:00+02:00 S', MICROS],
    ['[2024/05/17 06:00:00] S', MICROS],
    ['20240517060000 S', MICROS],
    ['"2024-05-17 06:00:00","S"', MICROS],
    ['17,2024-05-17 06:00:00,"S"', MICROS],
    [`257123450;${EPOCH};S`, MICROS],
    [`pi4 192.168.1.20 ${EPOCH} S`, MICROS],
    [`2222222222,0*4D${EPOCH} S`, MICROS],
    ['"S","2024-05-17T06:00:00Z"', MICROS],
    [`S\t2573105\t${EPOCH}`, MICROS],
    [`S,257123450,${EPOCH}`, MICROS],
    [`${tagBlock('T:2024-05-17 06.00.00')}S`, MICROS],
    ['2222222222,0*4DS', null],
    ['715925600*03\\S', null],
  ])('%s', (line, time) => {
    expect(timeOf(line)).toBe(time);
  });

  test.each([
    '05/06/2024 06:00:00 S',
    'S,05/06/2024 06:00:00',
    '06:00:00 S',
    '2024-02-30 06:00:00 S',
    'S,171592560',
    'S,171592560012',
    'S,1.71593E+09',
    `${tagBlock('c:soon')}S`,
  ])('%s gets no time, and a warning', (line) => {
    const { rows, counts } = read([line.replace('S', POSITION)]);
    expect(rows).toMatchObject([{ received_at: null }]);
    expect(counts.warnings).toEqual({ unreadable_time: 1 });
  });

  test('a time with no zone is read in the given one, summer and winter, and others are left alone', () => {
    const oslo = { timezone: 'Europe/Oslo' };
    expect(timeOf('2024-05-17 08:00:00,250: S', oslo)).toBe(MICROS + 250_000);
    expect(timeOf('S,2024-01-17 08:00:00', oslo)).toBe(Date.UTC(2024, 0, 17, 7) * 1000);
    for (const line of ['2024-05-17T06:00:00Z S', `${EPOCH} S`]) expect(timeOf(line, oslo)).toBe(MICROS);
    expect(read(SHAPES['a $PGHP line'].lines([POSITION], EPOCH * 1000, ''), oslo).rows[0].received_at).toBe(MICROS);
  });

  test('an unknown zone is a wrong call', () => {
    expect(() => timeOf('S', { timezone: 'Oslo' })).toThrow(/Unknown time zone "Oslo"/);
  });

  test('the best time wins: c, T, $PGHP, suffix, prefix', () => {
    const all = [`c:${EPOCH}`, 'T:2024-05-17 06.00.01', true, `,${EPOCH + 3}`, `${EPOCH + 4} `];
    const [gatehouse] = SHAPES['a $PGHP line'].lines([POSITION], (EPOCH + 2) * 1000, '');
    all.forEach((_, best) => {
      const [c, T, pghp, suffix, prefix] = all.map((source, i) => (i < best ? '' : source));
      const { rows } = read([pghp && gatehouse, prefix + tagBlock(`${T},q:u,${c}`) + POSITION + suffix]);
      expect(rows).toMatchObject([{ received_at: MICROS + best * 1e6 }]);
    });
  });

  test.each(['a $PGHP line', 'a tag block on a line of its own'])('%s serves one message only', (name) => {
    const [lead] = SHAPES[name].lines([POSITION], EPOCH * 1000, 'r1');
    const { rows, counts } = read([lead, POSITION, POSITION, lead, `$${checksummed('GPTXT,01')}`, POSITION, lead]);
    expect(rows.map((row) => row.received_at)).toEqual([MICROS, null, null]);
    expect(counts.rejects).toEqual({ unused_metadata: 2, other_sentence: 1 });
  });

  test('the given source is only for lines that name no station', () => {
    const { rows } = read([POSITION, tagBlock('s:own') + POSITION], { source: 'roof' });
    expect(rows.map((row) => row.source)).toEqual(['roof', 'own']);
  });
});

describe('checksums', () => {
  const wrong = POSITION.replace(',A,', ',B,');

  test('a wrong one rejects the sentence, which keeps its time', () => {
    const { rows, rejects } = read([`${wrong},${EPOCH}`]);
    expect(rows).toEqual([]);
    expect(rejects).toMatchObject([{ reason: 'bad_checksum', received_at: MICROS }]);
  });

  test('when they are ignored, a wrong or missing one costs nothing', () => {
    const lines = [wrong, POSITION.slice(0, -3)];
    expect(read(lines).counts.rejects).toEqual({ bad_checksum: 1, truncated: 1 });
    expect(read(lines, { ignoreChecksums: true }).rows).toMatchObject([{ speed_knots: 10.1 }, { speed_knots: 10.1 }]);
  });

  test('a wrong or missing one in a tag block is only counted', () => {
    const { rows, counts } = read([`\\c:${EPOCH}*00\\${POSITION}`, `\\c:${EPOCH}\\${POSITION}`]);
    expect(rows).toMatchObject([{ received_at: MICROS }, { received_at: MICROS }]);
    expect(counts).toMatchObject({ rejected: 0, warnings: { bad_tag_checksum: 2 } });
  });

  test('lower-case digits are right', () => {
    const { counts } = read(['\\s:other,c:1715925595*5d\\!AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH,0*5c']);
    expect([counts.decoded, counts.warnings]).toEqual([1, {}]);
  });

  test('a fill of 6 is taken at its word', () => {
    expect(read([sentence('AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH0,6')]).rows).toMatchObject([
      { payload_bits: 168 },
    ]);
  });
});
