/** The kernel takes the usual lines. Whatever it takes must come out as if the decoder had read it line by line. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { trafficBytes } from '../../../scripts/adsb/files.ts';
import { Random } from '../../../scripts/random.ts';
import { SbsDecoder } from '../../../src/formats/adsb/sbs/decoder.ts';
import { CORPUS, corpusFiles } from '../../support/files.ts';
import { comparer } from '../../support/kernels.ts';

const compare = comparer('sbs', SbsDecoder, 'decodeLine');

const TRAFFIC = trafficBytes('sbs', 6000);
const LINES = TRAFFIC.toString().trim().split(/\r?\n/);

const ODD_FIELDS = [
  ...['', ' ', '-', '.', '-.', '0', '-0', '1', '-1', '2', '-2', '007', '8', '9', '1.', '.1000', '-0.0', '1.0', '1.5'],
  ...['90', '90.00001', '-180', '-180.1', '9999', '10000', '999999999', '1000000001', '2147483648', '1e3', '+5', '5H'],
  ...['0.1234567890123', '0.12345678901234', '1.2.3', '--1', '1-', 'ab12cd', '~AB12CD', 'AB12C', 'AB12CDE', 'AB12CG'],
  ...['KLM1023 ', ' KLM', '"KLM"', '#', 'K\xc5M', 'K\tM', 'K\0M', ',', 'a callsign that is far too long to be one'],
  ...[
    '2024/05/18',
    '2024/5/17',
    '24:00:00.000',
    '23:60:00.000',
    '23:59:60.000',
    '23:59:59.999',
    '09:30:00',
    '9:30:00.000',
  ],
];

function nearlyUsual(random) {
  const fields = random.pick(LINES).split(',');
  if (random.chance(0.1)) fields[random.int(0, fields.length)] = random.pick(ODD_FIELDS);
  const line = fields.join(',');
  if (random.chance(0.96)) return `${line}${random.pick(['\n', '\r\n'])}`;
  const at = random.int(0, line.length);
  return `${line.slice(0, at)}${random.pick([...'\0\n ,-./09:;@Aa\xe9', ''])}${line.slice(at + random.int(0, 1))}\n`;
}

test.each([{}, { source: 'roof', raw: false, timezone: 'Europe/Oslo' }])(
  'lines near the usual shape give the same rows either way, with %o',
  (options) => {
    const random = new Random(options.raw === false ? 1 : 2);
    const lines = Array.from({ length: 40_000 }, () => nearlyUsual(random));
    expect(compare(Buffer.from(lines.join(''), 'latin1'), options)).toBeGreaterThan(0.3);
  },
);

test('every odd value in every field gives the same row either way', () => {
  const usual = LINES.slice(0, 14).join('\n');
  const odd = ODD_FIELDS.flatMap((value) => Array.from({ length: 22 }, (_, i) => LINES[0].split(',').with(i, value)));
  const text = odd.map((fields) => `${usual}\n${fields}\n`).join('');
  expect(compare(Buffer.from(text, 'latin1'), { raw: false })).toBeGreaterThan(0.8);
});

test('traffic over several windows gives the same rows, and nearly all by the kernel', () => {
  expect(compare(TRAFFIC)).toBeGreaterThan(0.98);
});

test('a window full of the shortest usual lines fits', () => {
  const line = `MSG,8,,,4CA7B5,,${'2024/05/17,09:30:00.000,'.repeat(2)}${','.repeat(11)}\n`;
  expect(compare(Buffer.from(line.repeat(4000)))).toBeGreaterThan(0.98);
});

describe.skipIf(!CORPUS)('recorded files', () => {
  test.each(corpusFiles('adsb', /\.sbs$/))('%s gives the same rows either way', (path) => {
    compare(readFileSync(path).subarray(0, 600_000));
  });
});
