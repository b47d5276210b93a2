import { expect, test } from 'vitest';
import { parseIdFile } from '../../src/filters/ids.ts';

const parse = (content) => parseIdFile(Buffer.from(content), 'ids.txt');

test.each([
  ['one a line', '244660000\n002570001\n'],
  ['a BOM, CRLF, blank lines and no last newline', '\ufeff244660000\r\n\r\n 2570001 '],
  ['tabs', 'MMSI\tName\r\n244660000\tÅ\r\n2570001\tB\r\n'],
  ['commas', '244660000, 2570001,'],
  ['JSON', '[\n "244660000",\n 2570001\n]'],
  ['comments', '# our fleet\n244660000 # tug\n#1\n2570001\n'],
  ['a title and a heading', 'Fleet list 2024\n\nMMSI\n244660000\n2570001\n'],
  ['decimals from pandas', ',mmsi\n0,244660000.0\n1,\n2,2570001.0\n'],
  ['quoted cells', 'name,imo,"Vessel MMSI"\n"A, ""B""",9123456,"244660000"\n,,\nC D,,2570001\n'],
  ['semicolons under a title', 'Flotte;\nNavn;MMSI\nA, B;244660000\nC;2570001,0\n'],
])('ids are read from a file with %s', (_, content) => {
  expect(parse(content)).toEqual(['244660000', '2570001']);
});

test('ICAO addresses are read in any case and with any prefix', () => {
  expect(parse('icao24\n4ca7b5\n0x00A1B2\n~ABCDEF\n')).toEqual(['4CA7B5', 'A1B2', 'ABCDEF']);
});

test.each([
  ['a mistake in its first line', '24466000O\n2570001\n', 'Line 1 of ids.txt has "24466000O"'],
  ['a later mistake', '2570001\n\ntug\n', 'Line 3 of ids.txt has "tug"'],
  ['a number that a spreadsheet rounded', 'mmsi\n2.4466E+08\n', '"2.4466E+08"'],
  ['columns that have no heading', 'Tug,244660000\n', 'a column named mmsi or icao'],
  ['columns of which none is named for ids', 'imo,number\n9123456,244660000\n', 'a column named mmsi or icao'],
  ['UTF-16', Buffer.from('\ufeff244660000\r\n', 'utf16le'), 'Save it as UTF-8'],
  ['no ids', 'mmsi\n', 'holds no MMSI'],
])('a file with %s is refused', (_, content, words) => {
  expect(() => parse(content)).toThrow(words);
});
