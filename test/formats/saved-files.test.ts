/** Files as people and their programs save them: each gives the clean file's rows, or a message with the cause. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readProperties } from '../../src/feeds/kafka/properties.ts';
import { parseIdFile } from '../../src/filters/ids.ts';
import { Topics } from '../../src/publish/topics.ts';
import { parsePublished } from '../../src/tables/published-arrow.ts';
import { saved } from '../io/support.ts';
import { wakeline } from '../support/command.ts';
import { decode } from '../support/decode.ts';
import { fixture, scratch } from '../support/files.ts';
import { MICROS, POSITION } from './ais/support.ts';

const head = (...path) =>
  `${readFileSync(fixture(...path), 'utf8')
    .split(/\r?\n/, 6)
    .join('\n')}\n`;
const utf16 = (text) => Buffer.from(text, 'utf16le');

const COLUMNS = { rawColumn: 'nmea', timeColumn: 'time' };
const CSV = `time,nmea\n2024-05-17 06:00:00,"${POSITION}"\n`;
const CLEAN = {
  AIS: [head('ais', 'sample.nm4')],
  SBS: [head('sbs', 'readsb.sbs')],
  AVR: [head('modes', 'traffic.avr')],
  'hex CSV': [head('modes', 'traffic.csv')],
  'F1 JSON lines': [head('f1', 'start-2022.jsonl')],
  'a CSV column': [CSV, COLUMNS],
  'a JSON key': [`${JSON.stringify({ time: '2024-05-17 06:00:00', nmea: POSITION })}\n`.repeat(2), COLUMNS],
};

const SAVED = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'CR CR LF': (text) => text.replaceAll('\n', '\r\r\n'),
  'no last line ending': (text) => text.trimEnd(),
  'blank lines': (text) => `\n \n${text.replaceAll('\n', '\n\t\n\n')}`,
  'spaces around lines': (text) => text.replace(/.+/g, '  $& '),
  'a title': (text) => `Receiver log, May 2024\n\n${text}`,
  'a title in Latin-1': (text) => Buffer.from(`Bodø havn\n${text}`, 'latin1'),
  "DOS's end mark": (text) => `${text}\x1a`,
};

function valuesOf(input, options) {
  const { rejects, ...tables } = decode(input, options).tables;
  return Object.values(tables).flatMap((rows) => rows.map(({ raw, input_offset, ...row }) => row));
}

describe.each(Object.entries(CLEAN))('%s', (name, [text, options]) => {
  const clean = valuesOf(text, options);
  const lower = /SBS|AVR|hex/.test(name) ? { 'lower case': (text) => text.toLowerCase() } : {};

  test.each(Object.entries({ ...SAVED, ...lower }))('gives the same rows with %s', (_, save) => {
    expect(clean.length).toBeGreaterThan(0);
    expect(valuesOf(save(text), options)).toEqual(clean);
  });
});

describe.each([
  ['before an AIS sentence', (time) => `${time} ${POSITION}`],
  ['in a CSV of AIS sentences', (time) => `${time},257123450,"${POSITION}"`],
  ['in a CSV of long frames', (time) => `${time},8D4840D6202CC371C32CE0576098`],
  ['in a CSV of frames that are all digits', (time) => `${time},20001615362027`],
])('a time %s', (_, lineWith) => {
  const timeOf = (text, options) =>
    valuesOf(lineWith(text), { format: formatOf(lineWith('')), ...options })[0].received_at;
  const formatOf = (line) => (line.includes('!') ? 'ais' : 'modes');

  test.each([
    ['2024-05-17 06:00:00', 0],
    ['2024-05-17 06:00:00,250', 0.25],
    ['2024-05-17T08:00:00,250000000+02:00', 0.25],
    ['2024-05-17 06:00:00 AM', 0],
    ['2024-05-17 06:00:00.5 pm', 12 * 3600 + 0.5],
    ['2024-05-17 12:00:00 AM', -6 * 3600],
    ['2024-05-17 12:00:00PM', 6 * 3600],
    ['2024-05-17 01:00:00 PM +07:00', 0],
    ['2024-05-17 08:00:00 GMT+2', 0],
    ['2024-05-17 06:00:00 EAST', 0],
  ])('is read as %s', (text, seconds) => expect(timeOf(text)).toBe(MICROS + seconds * 1e6));

  test.each(['2024-05-17 08:00:00 CEST', '2024-05-17 01:00:00 CDT', '45429.2500115741', '17.05.2024 06:00:00'])(
    'is null, with a warning, as %s',
    (text) => {
      expect(timeOf(text)).toBeNull();
      expect(decode(lineWith(text), { format: formatOf(lineWith('')) }).counts.warnings).toEqual({
        unreadable_time: 1,
      });
    },
  );

  test("with a zone's abbreviation is read in the zone that is given", () => {
    expect(timeOf('2024-05-17 08:00:00 CEST', { timezone: 'Europe/Oslo' })).toBe(MICROS);
  });
});

const F1_LIST = JSON.stringify(
  CLEAN['F1 JSON lines'][0]
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);
const CELLS = POSITION.split(',');

test.each([
  ['UTF-16', utf16(`\ufeff${POSITION}`), [], /UTF-16 text/],
  ['big-endian UTF-16 with no mark', utf16(POSITION).swap16(), [], /UTF-16 text/],
  ['UTF-16 of a stated format', utf16(`\ufeff${CLEAN.SBS[0]}`), ['--format', 'sbs'], /UTF-16 text/],
  ['UTF-16 with a column', utf16(`\ufeff${CSV}`), ['--raw-column', 'nmea'], /UTF-16 text/],
  ['sentences with semicolons', CELLS.join(';'), [], /spreadsheet .* original log/],
  ['sentences with quoted fields', `"${CELLS.join('","')}"`, [], /spreadsheet .* original log/],
  ['F1 packets in one list', F1_LIST, [], /one JSON list\. Write one object a line/],
  ['a column in one list', JSON.stringify([{ nmea: POSITION }], null, 2), ['--raw-column', 'nmea'], /one JSON list/],
  ['the wrong column', CSV, ['--raw-column', 'time'], /its column "time" holds no raw record/],
])('the command names the cause for %s', async (_, content, flags, cause) => {
  const { code, stderr } = await wakeline(['convert', saved(content), '-o', join(scratch(), 'out'), ...flags]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
});

describe('files of settings', () => {
  const topicOf = async (text) => (await Topics.open('adsb.{kind}', saved(text))).of('adsb_messages', 'msg_3');

  test('a schema or a list of ids in UTF-16 is named as that', () => {
    expect(() => parsePublished(utf16('\ufeff{"columns":[]}'), 'schema.json')).toThrow(/UTF-16 text/);
    expect(() => parseIdFile(utf16('257123450\n'), 'ids.txt')).toThrow(/UTF-16 text/);
  });

  test('Latin-1 is refused in a property, where it would change a password, but not in a comment', async () => {
    const read = (text) => readProperties(saved(Buffer.from(text, 'latin1')));
    await expect(read('# a\nsasl.password=blåbær')).rejects.toThrow(/line 2: this is not UTF-8/);
    expect(await read('# Bodø\nlinger.ms=5')).toEqual({ 'linger.ms': '5' });
  });

  test("topics may follow Excel's separator line, and a title is told how to stay", async () => {
    expect(await topicOf('sep=;\r\nkind;topic\r\nmsg_3;positions\r\n')).toBe('positions');
    for (const title of ['Our topics', 'Our new topics']) {
      await expect(topicOf(`${title}\nmsg_3,positions`)).rejects.toThrow(/line 1: .*Put # before a title/);
    }
  });
});
