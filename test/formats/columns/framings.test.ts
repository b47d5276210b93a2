import { describe, expect, test } from 'vitest';
import { Random } from '../../../scripts/random.ts';
import { recogniseColumns } from '../../../src/formats/columns/recognise.ts';
import { MAX_RECORD_BYTES, PROBE_BYTES } from '../../../src/formats/format.ts';
import { Sink } from '../../../src/formats/sink.ts';
import { seeds } from '../../support/seeds.ts';

const A = '!AIVDM,1,1,,A,13u?etPv2;0n:dDPwUM1U1Cb069D,0*24';
const B = '!AIVDM,1,1,,B,15M67FC000G?ufbE`FepT@3n00Sa,0*5C';
const NOON = Date.parse('2024-01-31T12:00:00Z') * 1000;
const COLUMNS = { rawColumn: 'nmea', timeColumn: 'time' };

/** What a framing hands on, when it is given `piece` bytes at a time: `[text, time]`, or `[reason, row]`. */
function read(input, options = COLUMNS, piece = Infinity) {
  const bytes = Buffer.from(input);
  const { framing } = recogniseColumns(bytes.subarray(0, PROBE_BYTES), options);
  const [events, offsets] = [[], []];
  const sink = new Sink('test');
  sink.begin = (offset) => offsets.push(offset);
  sink.reject = (reason, from, start, end) => events.push([reason, Buffer.from(from.subarray(start, end)).toString()]);
  const decode = (from, start, end, base) => {
    offsets.push(base + start, base + end - 0.5);
    events.push([Buffer.from(from.subarray(start, end)).toString(), sink.defaultTime]);
  };
  const state = {};
  for (let start = 0, seen = 0; start < bytes.length; ) {
    seen = Math.min(bytes.length, seen + piece);
    const span = { bytes: bytes.subarray(start, seen), start: 0, end: seen - start, base: start };
    const before = JSON.parse(JSON.stringify(state));
    const whole = framing.cut(span, state, options);
    const end = seen === bytes.length ? span.end : whole;
    framing.read({ ...span, end }, before, { decode }, sink, options);
    start += end;
  }
  expect(offsets.every((offset, i) => i === 0 || offset > offsets[i - 1])).toBe(true);
  return { events, offsets, framing, records: events.filter(([, time]) => typeof time === 'number') };
}

const BOTH = [
  [A, NOON],
  [B, NOON + 1.5e6],
];

describe('CSV', () => {
  const [T1, T2] = ['2024-01-31 12:00:00', '2024-01-31T12:00:01.5Z'];

  test.each(
    Object.entries({
      quoted: `time,nmea\n${T1},"${A}"\n${T2},"${B}"\n`,
      'unquoted in the last column': `time,nmea\n${T1},${A}\n${T2},${B}`,
      'unquoted before the time': `id,nmea,time,rssi\n1,${A},${T1},-9\n2,${B},${T2},\n`,
      semicolons: `time;nmea\r\n${T1};"${A}"\r\n1706702401,5;${B}\r\n`,
      tabs: `nmea\ttime\n${A}\t${T1}\n${B}\t${T2}\n`,
      'a BOM and all cells quoted': `\ufeff"time","nmea"\n"${T1}","${A}"\n"${T2}","${B}"\n`,
      'a title and empty rows': `Receiver 7, January\n,\n Time , NMEA \n${T1}, "${A}" \n,\n\n${T2},"${B}"\n`,
      'a note with quotes and lines': `note,time,nmea\n"a ""b"",\nc",${T1},"${A}"\n5" mast,${T2},"${B}"\n`,
      'joined files': `time,nmea\n${T1},"${A}"\n\ufefftime,nmea\n${T2},"${B}"\n`,
    }),
  )('%s: the same records, wherever the reads are cut', (_name, text) => {
    expect(read(text).records).toEqual(BOTH);
    for (const piece of [1, 7]) expect(read(text, COLUMNS, piece)).toEqual(read(text));
  });

  test('a title is a comment, the header is a header, and a record has the offset of its cell', () => {
    const { events, offsets } = read(`Log\ntime,nmea\n,"${A}"`);
    expect(events).toEqual([
      ['comment', 'Log'],
      ['header', 'time,nmea'],
      [A, Number.NaN],
    ]);
    expect(offsets.slice(0, 3)).toEqual([0, 4, 16]);
  });

  test('a cell may hold several lines and doubled quotes', () => {
    expect(read(`nmea\n"${A}\n""${B}"""\n`, { rawColumn: 'nmea' }).records).toEqual([[`${A}\n"${B}"`, Number.NaN]]);
  });

  test.each(['', 'when,what\n'])('columns can be numbered, with the header %j', (header) => {
    const { events } = read(`${header}${T1},"${A}"\n${T2},"${B}"\n`, { rawColumn: '2', timeColumn: '1' });
    expect(events).toEqual([...(header ? [['header', 'when,what']] : []), ...BOTH]);
  });

  test('a bad row is rejected whole, and an open quote costs no other row', () => {
    const bad = { malformed: `${T1},"!AIVDM,1,1`, truncated: T1, unrecognised: `${T1},` };
    const { events } = read(
      ['time,nmea', `${T1},"${A}"`, ...Object.values(bad), `${T2},"${B}"`, `noon,${A}`].join('\n'),
    );
    expect(events.slice(1)).toEqual([BOTH[0], ...Object.entries(bad), BOTH[1], ['malformed', `noon,${A}`]]);
  });

  test('an overlong row is rejected in pieces', () => {
    const { events } = read(`time,nmea\n${T1},${A}\n,"${'x'.repeat(MAX_RECORD_BYTES)}\n${T2},${B}\n`, COLUMNS, 2 ** 20);
    expect(events.map(([first]) => first)).toEqual(['header', A, 'line_too_long', 'truncated', B]);
  });

  test('a replay starts at a row, never at a line inside a cell', () => {
    const bytes = Buffer.from(`time,nmea\n,"${A}\n${B}"\n`);
    expect(read(bytes).framing.rewind({ bytes, start: 0, end: bytes.length, base: 0 }, 10)).toBe(10);
  });
});

describe('JSON lines', () => {
  const lines = (...rows) => rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n');

  test('keys are found in any order and letter case', () => {
    const text = lines({ time: NOON / 1e6, nmea: A }, { NMEA: B, Time: '2024-01-31T13:00:01.5+01:00' });
    expect(read(`\ufeff${text}`, COLUMNS, 3).events).toEqual(BOTH);
  });

  test('a path leads into an object, and a list is several lines', () => {
    const { events } = read(lines({ m: { nmea: [A, B] } }), { rawColumn: 'm.nmea' });
    expect(events).toEqual([[`${A}\n${B}`, Number.NaN]]);
  });

  test('nanoseconds are not rounded into the next microsecond', () => {
    expect(read(`{"time":1706702400000000999,"nmea":"${A}"}`).events).toEqual([[A, NOON]]);
  });

  test('a line with no record is rejected whole', () => {
    expect(read(lines({ time: null, nmea: A }, '{"time":1,"nm', { nmea: 7 })).events).toEqual([
      [A, Number.NaN],
      ['malformed', '{"time":1,"nm'],
      ['unrecognised', '{"nmea":7}'],
    ]);
  });
});

describe('times', () => {
  const timeOf = (text, timezone) => read(`time;nmea\n${text};"${A}"\n`, { ...COLUMNS, timezone }).records[0][1];

  test.each(['1706702400', '1706702400000', '20240131120000', '2024-01-31 12:00', '2024/01/31 12:00:00 UTC'])(
    '%s is read',
    (text) => expect(timeOf(text)).toBe(NOON),
  );

  test('a time with no zone is in the given one, and one with a zone is not', () => {
    expect(timeOf('2024-01-31 13:00:00', 'Europe/Oslo')).toBe(NOON);
    expect(timeOf('2024-01-31 12:00:00Z', 'Europe/Oslo')).toBe(NOON);
  });

  test.each(['', 'NULL', 'NaT', '0'])('%j is no time', (text) => expect(timeOf(text)).toBeNaN());

  test('a date that could be two days is not guessed', () => {
    expect(() => timeOf('01/02/2024 12:00:00')).toThrow(
      /"01\/02\/2024 12:00:00" in the column "time" .* day or its month/,
    );
  });

  test.each([
    '202401311200',
    '1.7067E+09',
    '45322.5',
    '2024-01-31',
    '2024-01-31 13:00:00 AM',
    '2024-01-31 12:00:00 CET',
  ])('%s is refused', (text) => expect(() => timeOf(text)).toThrow(/is not a time that is certain/));
});

test.each([
  [`Log\nwhen;Sentence;rssi\n1;"${A}";2\n`, 'no column "nmea". The columns are: "when", "Sentence", "rssi".'],
  [`when,nmea\n1,"${A}"\n`, 'no column "time". The columns are: "when", "nmea".'],
  ['{"time":1,"m":{"raw":""}}\n', 'no column "nmea". The columns are: "time", "m.raw".'],
])('a missing column is an error that lists the columns (%#)', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a time column alone is a wrong call', () => {
  expect(() => read('time\n', { timeColumn: 'time' })).toThrow(/needs --raw-column/);
});

test.each([
  ['CSV', 'id,nmea,time\n', (i) => `${i},"${A}${i % 3 ? '' : `\n${B}`}",${1706702400 + i}\n`],
  ['JSON lines', '', (i) => `${JSON.stringify({ nmea: A, time: 1706702400 + i })}\n`],
])('mutated %s is read alike wherever it is cut, and a mutation costs few rows (seeded)', (_name, header, rowAt) => {
  const clean = Buffer.from(header + Array.from({ length: 30 }, (_, i) => rowAt(i)).join(''));
  const marks = Buffer.from('""",,;\n\r\t\\{} \0\xff', 'latin1');
  for (const seed of seeds('columns', 400)) {
    const random = new Random(seed);
    const bytes = Buffer.from(clean);
    for (let i = 0; i < 3; i++) bytes[random.int(100, bytes.length - 1)] = random.pick(marks);
    const whole = read(bytes);
    expect(read(bytes, COLUMNS, random.int(1, 200)), `seed ${seed}`).toEqual(whole);
    expect(whole.records.length, `seed ${seed}`).toBeGreaterThanOrEqual(30 - 3 * 2);
  }
});
