/** The kernel takes the plain rows of CSV and JSON lines. They must come out as if TypeScript had read each one. */
import { afterEach, expect, test, vi } from 'vitest';
import { sentences, tagBlock } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { COLUMN_SHAPES, shapedLines } from '../../../scripts/ais/timed-logs.ts';
import { Random } from '../../../scripts/random.ts';
import { AisDecoder } from '../../../src/formats/ais/decoder.ts';
import { MAX_MESSAGE_SPAN_BYTES } from '../../../src/formats/ais/fragments.ts';
import { CSV } from '../../../src/formats/columns/csv.ts';
import { RowFastPath } from '../../../src/formats/columns/fast-path.ts';
import { JSON_LINES } from '../../../src/formats/columns/json-lines.ts';
import { MAX_RECORDS } from '../../../src/formats/columns/memory-map.ts';
import { RecordList } from '../../../src/formats/columns/record-list.ts';
import { Sink } from '../../../src/formats/sink.ts';
import { contentOf, expectSameContent } from '../../support/kernels.ts';

const COLUMNS = { rawColumn: 'nmea', timeColumn: 'time' };
const BASE = 2 ** 33;

afterEach(() => vi.restoreAllMocks());

const spanOf = (bytes, end = bytes.length) => ({ bytes, start: 0, end, base: BASE });

function withoutKernel(work) {
  const take = vi.spyOn(RowFastPath.prototype, 'take').mockImplementation((start) => start);
  try {
    return work();
  } finally {
    take.mockRestore();
  }
}

/** What a decoder that takes one record at a time is given, and the rejects. */
function eventsOf(framing, bytes, options) {
  const events = [];
  const sink = new Sink('test');
  const text = (from, start, end) => Buffer.from(from.subarray(start, end)).toString('latin1');
  sink.begin = (offset) => events.push(`at ${offset}`);
  sink.reject = (reason, ...range) => events.push(`${reason} ${text(...range)}`);
  const decode = (from, start, end, base) =>
    events.push(`${base + start} ${sink.defaultTime} ${text(from, start, end)}`);
  framing.read(spanOf(bytes), {}, { decode }, sink, options);
  return events;
}

function decoded(framing, bytes, options, scans) {
  const sink = new Sink('ais');
  const decoder = new AisDecoder(sink, options, scans);
  const byLine = vi.spyOn(decoder, 'readRecord');
  framing.read(spanOf(bytes), {}, decoder, sink, options);
  decoder.finish();
  return { ...contentOf(sink), byLine: byLine.mock.calls.length };
}

/** Expects the same with and without the kernels, and gives the share of the AIS records that those took. */
function compare(framing, text, options) {
  const bytes = Buffer.from(text, 'latin1');
  const expected = withoutKernel(() => eventsOf(framing, bytes, options));
  const events = eventsOf(framing, bytes, options);
  const at = expected.findIndex((event, i) => event !== events[i]);
  expect([events[at], events.length]).toEqual([expected[at], expected.length]);

  const slow = withoutKernel(() => decoded(framing, bytes, options, false));
  const quick = decoded(framing, bytes, options, true);
  expectSameContent(quick, slow);
  return 1 - quick.byLine / slow.byLine;
}

/** Rows near the edges of what is plain. `rowOf` writes the record's lines and its time, and may use `rarely`. */
function nearlyPlain(rowOf) {
  const random = new Random(1);
  const rarely = (usual, ...others) => (random.chance(0.02) ? random.pick(others) : usual);
  const spoil = (text) => {
    if (!random.chance(0.06)) return text;
    const at = random.int(0, text.length);
    return (
      text.slice(0, at) + random.pick([...'\0\t\n\r  """,,-.01:;E[\\]u{|}\xe9', '']) + text.slice(at + random.int(0, 1))
    );
  };
  const rowsOfMessage = () => {
    const parts = sentences(random.pick([EVERY_TYPE[5], random.pick(Object.values(EVERY_TYPE))]));
    const seconds = random.int(1e9, 4e9);
    const decimals = random.pick([
      '',
      '.25',
      '250',
      '250001',
      '250001999',
      `.${random.int(1e5, 1e6 - 1)}`,
      `.${random.int(1e6, 1e7 - 1)}`,
    ]);
    const zone = random.pick([undefined, undefined, '', 'Z', '.804Z', '+02:00', ' UTC']);
    const time = () => {
      const now = seconds + rarely(0, 9, 11, 31, -31);
      const usual = zone === undefined ? now + decimals : new Date(now * 1000).toISOString().slice(0, 19) + zone;
      return rarely(usual, '', '0', 'null', 'soon', `${usual} `, `${now}e0`, `${now}.1234567891`, '20240517060009');
    };
    const lines = parts.map((part) =>
      rarely(
        part,
        '',
        ' ',
        'nmea',
        `\xef\xbb\xbf${part}`,
        `${part},${seconds}`,
        tagBlock(`c:${seconds}`) + part,
        tagBlock('s:a'),
        tagBlock('g:1-2-3') + part,
      ),
    );
    return (random.chance(0.3) ? [lines] : lines.map((line) => [line])).map((record) => {
      const other = rarely(
        '7',
        '',
        'a "b" c',
        'K\xc3\xb8ge',
        '\xff',
        random.chance(0.1) ? 'x'.repeat(MAX_MESSAGE_SPAN_BYTES) : 'x',
      );
      return (
        rarely('', '\xef\xbb\xbf', ' ') +
        spoil(rowOf(record, time(), other, rarely)) +
        rarely('\n', '\r\n', '\r\r\n\n', ' \n', '\n \n', '')
      );
    });
  };
  // A fragment that is held keeps the kernel from joining others, until it is given up this far on.
  const runs = Array.from({ length: 60 }, () => Array.from({ length: 50 }, rowsOfMessage).flat().join(''));
  return runs.join('\n'.repeat(MAX_MESSAGE_SPAN_BYTES));
}

const quote = (text) => `"${text.replaceAll('"', '""')}"`;

const CSV_CASES = {
  'quoted records': {
    header: 'time,other,nmea\n',
    rowOf: (lines, time, other, rarely) =>
      `${rarely(time, quote(time))},${rarely(quote(other), other)},${rarely('', ' ')}${quote(lines.join('\n'))}`,
  },
  'bare records before the time': {
    header: 'A title\nother,nmea,time\n',
    rowOf: (lines, time, other, rarely) => rarely(`${other},${lines[0]},${time}`, 'other,nmea,time', ',,', other),
  },
  'semicolons, no header and a time zone': {
    header: `1715925600;${sentences(EVERY_TYPE[1])}\n`,
    options: { rawColumn: '2', timeColumn: '1', timezone: 'Europe/Oslo' },
    rowOf: (lines, time, other) => `${time}; ${lines[0]} ;${quote(other)}`,
  },
  'tabs and no time': {
    header: 'nmea\tother\n',
    options: { rawColumn: 'nmea' },
    rowOf: (lines, _time, other) => `${quote(lines.join('\r\n'))}\t${other}`,
  },
};

test.each(Object.entries(CSV_CASES))(
  'CSV with %s is read and cut alike either way',
  (_, { header, rowOf, options = COLUMNS }) => {
    const text = header + nearlyPlain(rowOf);
    expect(compare(CSV, text, options)).toBeGreaterThan(0.4);

    const bytes = Buffer.from(text.replaceAll(/\n{9,}/g, '\n'), 'latin1');
    const random = new Random(2);
    for (let i = 0; i < 40; i++) {
      const span = spanOf(bytes, random.int(0, bytes.length));
      const cut = CSV.cut(span, {}, options);
      expect(cut).toBe(withoutKernel(() => CSV.cut(span, {}, options)));
      // A replay starts at a row, and far enough back.
      const rewound = CSV.rewind({ ...span, end: cut }, 1000);
      expect(rewound).toBeLessThanOrEqual(Math.max(0, cut - 1000));
      expect(withoutKernel(() => CSV.cut({ ...span, start: rewound }, { delimiter: 44 }, options))).toBe(cut);
    }
  },
);

const ODD_MEMBERS = [
  ...['true', 'false', 'null', 'fals', 'nul', '-0', '-', '01', '1.', '.5', '1e5', '1E-5', '1e', '+1', 'NaN', "'a'"],
  ...[
    '[]',
    '{}',
    '[1,]',
    '[,1]',
    '{"a":1,}',
    '{"a"}',
    '{1:2}',
    '[1}',
    '[ 1 , {"nmea" : [ ]} ]',
    `${'['.repeat(50)}${']'.repeat(50)}`,
  ],
  ...['"\\u00e9"', '"\\u12g4"', '"\\x"', '"\\/\\b\\f"', '"\t"', '"\\"', `[${Array(5000).fill(1)}]`],
]
  .map((value) => `"x":${value}`)
  .concat(
    '"nmea":"later"',
    '"NMEA":"upper"',
    '"nm\\u0065a":"escaped"',
    '"nmea":[]',
    '"nmea":["a",1]',
    '"nmea":[["a"]]',
    '"nmea":7',
  )
  .concat('"time":null', '"time":true', '"time":{}', '"AIS.nmea":"dotted"', '"ais":1', '"ais":"{"', '"nmea":"\\u00e9"');

/** Some writers escape more than they must. */
const jsonText = (value) => JSON.stringify(value).replaceAll('<', '\\u003c').replaceAll('/', '\\/');

function jsonObject(lines, time, other, rarely, isNumber) {
  const nmea = jsonText(lines.length > 1 ? rarely(lines, lines.join('\r\n')) : lines[0]);
  const odd = () => rarely('"y":1.5', ...ODD_MEMBERS);
  const members = [
    odd(),
    `"time":${isNumber && /^[\d.e]+$/.test(time) ? time : jsonText(time)}`,
    `"nmea": ${nmea}`,
    odd(),
    odd(),
    odd(),
  ];
  return `{${members.filter(() => rarely(true, false)).join(rarely(',', ' ,\t'))},"other":${jsonText(other)}}`;
}

test.each([
  ['numbers for times', COLUMNS, (...row) => jsonObject(...row, true)],
  ['text for times, and a time zone', { ...COLUMNS, timezone: 'Europe/Oslo' }, jsonObject],
  [
    'paths',
    { rawColumn: 'ais.nmea', timeColumn: 'ais.time' },
    (...row) => `{"ais":${jsonObject(...row)},${row[3]('"y":1', ...ODD_MEMBERS)}}`,
  ],
])('JSON lines with %s are read alike either way', (_, options, rowOf) => {
  expect(compare(JSON_LINES, nearlyPlain(rowOf), options)).toBeGreaterThan(0.3);
});

test.each([
  [CSV, COLUMN_SHAPES.csv],
  [JSON_LINES, COLUMN_SHAPES.json],
])('the kernels take nearly all of plain traffic, over several windows: %#', (framing, shape) => {
  const lists = vi.spyOn(RecordList.prototype, 'handTo');
  expect(compare(framing, [...shapedLines(shape, 6000)].join('\r\n'), COLUMNS)).toBeGreaterThan(0.99);
  expect(lists.mock.calls.length).toBeLessThan(20);
});

test('more rows in a window than the list has room for lose nothing', () => {
  const count = 2 * MAX_RECORDS + 5;
  const events = eventsOf(CSV, Buffer.from(`nmea\n${'1\n'.repeat(count)}`), { rawColumn: 'nmea' });
  expect(events.slice(2)).toEqual(Array.from({ length: count }, (_, i) => `${BASE + 5 + 2 * i} NaN 1`));
});

test.each([
  ['1000000000.9', 1_000_000_000_900_000],
  ['999999999.25', 999_999_999_250_000],
])('the time %s has twelve characters but not twelve digits, and is read either way', (time, micros) => {
  for (const [framing, text] of [
    [CSV, `time,nmea\n${time},1\n`],
    [JSON_LINES, `{"time":${time},"nmea":"1"}\n`],
  ]) {
    const last = () => eventsOf(framing, Buffer.from(text), COLUMNS).at(-1);
    for (const event of [last(), withoutKernel(last)]) expect(event).toMatch(new RegExp(`^\\d+ ${micros} 1$`));
  }
});
