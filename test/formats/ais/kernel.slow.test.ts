/** The kernel takes the usual lines. Whatever it takes must come out as if the decoder had read it line by line. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checksummed, sentences, tagBlock } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { LINE_SHAPES, shapedLines } from '../../../scripts/ais/timed-logs.ts';
import { aisLines } from '../../../scripts/ais/traffic.ts';
import { Random } from '../../../scripts/random.ts';
import { AisDecoder } from '../../../src/formats/ais/decoder.ts';
import { MAX_MESSAGE_SPAN_BYTES } from '../../../src/formats/ais/fragments.ts';
import { CAPACITY } from '../../../src/formats/ais/memory-map.ts';
import { CORPUS, corpusFiles } from '../../support/files.ts';
import { comparer } from '../../support/kernels.ts';
import { EPOCH, MICROS, POSITION, read } from './support.ts';

const compare = comparer('ais', AisDecoder, 'readRecord');

/** Lines near the edges of the usual shape. Most damage comes before the checksum, so that this does not catch it. */
function nearlyUsual(random) {
  const rarely = (usual, ...others) => (random.chance(0.04) ? random.pick(others) : usual);
  const spoil = (text) => {
    if (!random.chance(0.05)) return text;
    const at = random.int(0, text.length);
    return text.slice(0, at) + random.pick([...'\0 !*,-0129:AMOX\\_`wx\xe9\n', '']) + text.slice(at + random.int(0, 1));
  };
  const message = random.pick([EVERY_TYPE[5], random.pick(Object.values(EVERY_TYPE))]);
  const [hasStamp, hasTime, hasSource, hasGroup] = [0.3, 0.7, 0.7, 0.3].map((share) => random.chance(share));
  const station = random.pick(['1', 'r003669945', 'just sixteen now', 'a name of more than sixteen bytes']);
  const address = random.pick(['AIVDM', 'BSVDM', 'AIVDO']);
  const parts = sentences(message, {
    address,
    channel: random.pick(['A', 'B', '1', '2', '']),
    width: random.int(30, 63),
  });
  return parts.flatMap((part, i) => {
    const time = () => EPOCH + rarely(0, 9, 11, 31, -31, -EPOCH, 7e9);
    const fields = [
      rarely(hasGroup, !hasGroup) && `g:${i + 1}-${rarely(parts.length, 3)}-${rarely(17, 171, '')}`,
      rarely(hasSource, !hasSource) && `s:${rarely(station, `${station}x`, '')}`,
      rarely(hasTime, !hasTime) && `c:${time()}${rarely('', '250', '.5', '25')}`,
      rarely(false, 'q:u', 'T:2024-05-17 06.00.09', '1G2:5', 's:other', `c:${EPOCH + 1}`, 'g:'),
    ].filter(Boolean);
    const tags = fields.length > 0 ? tagBlock(spoil(fields.join(','))) : '';
    const stamp = rarely(hasStamp, !hasStamp) ? time() + 5 : '';
    const line = spoil(`${stamp}${tags}!${checksummed(spoil(part.slice(1, -3)))}`);
    return rarely([line], [], [line, line]).map((text) => text + rarely('\n', '\r\n', '\r\r\n\n', ' \n', ''));
  });
}

test.each([
  {},
  { source: 'roof', time: MICROS },
  { table: 'ais_messages', ignoreChecksums: true },
  { table: 'ais_static', raw: false },
])('lines near the usual shape give the same rows either way, with %o', (options) => {
  const shares = Array.from({ length: 300 }, (_, seed) => {
    const random = new Random(seed);
    const lines = Array.from({ length: 12 }, () => nearlyUsual(random)).flat();
    return compare(Buffer.from(lines.join(''), 'latin1'), options);
  });
  expect(shares.reduce((a, b) => a + b) / shares.length).toBeGreaterThan(0.25);
});

/** Lines with a time before or after the sentence, or in a `$PGHP` line, and near the edges of those shapes. */
function nearlyTimed(random) {
  const rarely = (usual, ...others) => (random.chance(0.03) ? random.pick(others) : usual);
  const spoil = (text) => {
    if (!random.chance(0.08)) return text;
    const at = random.int(0, text.length);
    return (
      text.slice(0, at) +
      random.pick([...'\0\t !"$*+,-./01369:;STZ\\bdr|\xe9\n', '']) +
      text.slice(at + random.int(0, 1))
    );
  };
  const seconds = rarely(random.int(1e9, 2e9), 999_999_990, 7_999_999_995, 4_107_542_399, 1_709_251_195);
  const late = () => seconds + rarely(0, 9, 11, 31, -31);
  const iso = () => rarely(new Date(late() * 1000).toISOString(), ...ODD_DATES).slice(0, 19);
  const [unit, decimals, zone] = [
    ['', '', '.5', '.123456789', '250', '250001', '250001999'],
    ['', '.8', '.804', '.8041239'],
    ['', '', 'Z', 'Z', '+02:00', '-0330', '+00', ' UTC'],
  ].map((choices) => random.pick(choices));
  const fraction = () => rarely(decimals, ',804', ',80', ',8041', '.');
  const offset = () => rarely(zone, ' PM', ' CET', ' +02', '+2', 'z', 'Z+01', ' UTC+2', '+24:00', '+01:60', '+01:');
  const time = random.pick([
    () => late() + rarely(unit, '1', '25', '2500', '.', '250.5'),
    () => iso() + fraction() + offset(),
    () => iso().replace('T', ' ') + fraction() + offset(),
    () => iso().replace(/[-:]/g, '') + fraction() + offset(),
    () => iso().replace(/[-:T]/g, '') + fraction(),
  ]);
  const station = () => rarely('r003669987', 'b2003669950', 'r', 'r a', 'r(1)', 'rEV_02-a.long.name:1', '');
  const number = (usual) =>
    rarely(usual, '', '-', '-0', '-0.5', '5.', '.5', '32768', '--1', '1.0123456789', '9999.999999999');
  const coastGuard = () =>
    [
      `d${number(-random.int(1, 120))}`,
      `S${number(2105)}`,
      't050056.00',
      `T${number((random.int(0, 6e9) / 1e8).toFixed(random.int(0, 8)))}`,
      station(),
      time(),
    ]
      .filter(() => !random.chance(0.1))
      .join(',');
  const pghp = () => {
    const fields = [...iso().split(/\D/).map(Number), rarely(386, 0, 1000, '', '00386'), 219, '', station(), 1, '5D'];
    const body = spoil(`PGHP,${rarely(1, 2)},${fields.slice(0, rarely(12, 9, 10))}`);
    return spoil(`$${checksummed(body)}${rarely('', ',1328182324823', ' ', `\\c:${EPOCH}*00\\`)}`);
  };
  const [hasPghp, isOnEachPart, hasPrefix, hasTags, hasSuffix] = [0.3, 0.7, 0.4, 0.2, 0.5].map((share) =>
    random.chance(share),
  );
  const gap = random.pick([' ', ',', '\t', ';', '|', ': ', ', ', '']);
  const suffix = random.pick([time, time, coastGuard, () => `${station()},${time()},${time()}`]);
  const ending = random.pick(['\n', '\r\n']);
  const message = random.pick([EVERY_TYPE[5], random.pick(Object.values(EVERY_TYPE))]);
  return sentences(message).flatMap((part, i) => {
    const has = (usual) => rarely(usual && (i === 0 || isOnEachPart), !usual);
    const line = [
      has(hasPrefix) ? spoil(time() + gap) : '',
      has(hasTags) ? tagBlock(rarely(`s:r003669987,c:${late()}`, 's:r003669987', `c:${late()}`, 'g:1-2-3')) : '',
      part,
      has(hasSuffix) ? spoil(rarely(',', ' ', '\t', ';', ', ', '') + suffix()) : '',
    ].join('');
    const leads = has(hasPghp) ? rarely([pghp()], [pghp(), pghp()]) : [];
    return [...leads, ...rarely([line], [], [line, line])].map((text) => text + rarely(ending, '\r\r\n\n', ' \n', ''));
  });
}

const ODD_DATES = [
  ...['2023-02-29', '2024-02-29', '2024-02-30', '2100-02-29', '2000-02-29', '2024-04-31', '2024-12-31', '2024-12-32'],
  ...['2024-00-10', '2024-13-01', '2024-01-00', '1899-12-31', '1970-01-01', '1971-01-01', '2254-12-31', '2255-01-01'],
]
  .map((date) => `${date}T00:00:00`)
  .concat(['23:59:60', '23:59:61', '23:60:00', '24:00:00'].map((time) => `2024-05-17T${time}`));

test.each([{}, { source: 'roof', time: MICROS }, { timezone: 'America/New_York' }])(
  'times around the sentence give the same rows either way, with %o',
  (options) => {
    const random = new Random(1);
    // A fragment that is held keeps the kernel from joining others, until it is given up this far on.
    const gap = `${'\n'.repeat(MAX_MESSAGE_SPAN_BYTES)}#\n`;
    const runs = Array.from({ length: 200 }, () => Array.from({ length: 25 }, () => nearlyTimed(random)).flat());
    expect(compare(Buffer.from(runs.map((run) => run.join('')).join(gap), 'latin1'), options)).toBeGreaterThan(0.25);
  },
);

test.each(Object.keys(LINE_SHAPES))('the kernel takes all traffic with %s', (shape) => {
  expect(compare(Buffer.from([...shapedLines(LINE_SHAPES[shape], 500)].join('\r\n')))).toBe(1);
});

test('traffic over several windows gives the same rows, and nearly all by the kernel', () => {
  expect(compare(Buffer.from([...aisLines(12_000)].join('\r\n')))).toBeGreaterThan(0.99);
});

test('more stations and shorter lines than the lists have room for lose nothing', () => {
  const count = 2 * CAPACITY + 5;
  const [short] = sentences(EVERY_TYPE[10], { channel: '' });
  expect(read(Array(count).fill(short)).rows.length).toBe(count);
  const names = Array.from({ length: count }, (_, i) => String(i));
  const { rows } = read(names.map((name) => tagBlock(`s:${name}`) + POSITION));
  expect(rows.map(({ source }) => source)).toEqual(names);
});

test('the longest line fits, even if all of its station has to be mended', () => {
  const length = 4 * 2 ** 20 - 200;
  const line = tagBlock(`s:${'\xff'.repeat(length)}`) + POSITION;
  const { rows } = read(Buffer.from([POSITION, line, line, POSITION].join('\n'), 'latin1'));
  expect(rows.map(({ source }) => source?.length)).toEqual([undefined, length, length, undefined]);
  expect(rows.map(({ raw }) => raw.endsWith(POSITION))).toEqual([true, true, true, true]);
});

describe.skipIf(!CORPUS)('recorded files', () => {
  test.each(corpusFiles('ais'))('%s gives the same rows either way', (path) => {
    compare(readFileSync(path).subarray(0, 600_000));
  });
});
