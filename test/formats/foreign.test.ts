import { expect, test } from 'vitest';
import { guess } from '../../src/convert/input/guess.ts';
import { recognise } from '../../src/formats/registry.ts';

test.each([
  ['NMEA 2000', '(1715925600.123456) can0 09F80103#C1308AC40C5DE343'],
  ['NMEA 2000', '  can0  09F80103   [8]  C1 30 8A C4 0C 5D E3 43'],
  ['NMEA 2000', 'A173321.107 23FF7 1F513 012F3070002F30'],
  ['NMEA 2000', 'A173321.107 23FF7 1F513 8D4840D6202CC371C32CE0576098'],
  ['NMEA 2000', '2024-05-17T06:00:00.388Z,2,127251,36,255,8,7d,0b,7d,02,00,ff,ff,ff'],
  ['NMEA 2000', '{"prio":2,"src":36,"dst":255,"pgn":127251,"fields":{"Data":"012F3070002F30"}}'],
  ['NMEA 2000', '17:33:21.107 R 19F51323 01 2F 30 70 00 2F 30 70'],
  ['NMEA 2000', '$PCDIN,01F119,00000000,0F,2AAF00D1067414FF*59'],
  ['NMEA 2000', '$MXPGN,01F801,2801,C1308AC40C5DE343*19'],
  ['UAT', `-00a66ef1${'35'.repeat(14)};rs=1;`],
  ['UAT', `-08a66ef1${'35'.repeat(30)};rssi=-12.3;t=1715925600.123;`],
  ['UAT', `+${'3c'.repeat(432)};`],
])('%s is named, and not read as something else: %s', (name, line) => {
  const bytes = Buffer.from(`${line}\r\n`.repeat(3));
  expect(recognise(bytes)).toBeUndefined();
  expect(guess(bytes)).toMatch(new RegExp(`^it is ${name}`));
});

test('AIS among NMEA 2000 sentences is still read', () => {
  const log = '$MXPGN,01F801,2801,C1308AC40C5DE343*19\n!AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH,0*5C\n';
  expect(recognise(Buffer.from(log)).format.name).toBe('ais');
});
