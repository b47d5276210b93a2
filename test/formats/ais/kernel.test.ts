/** The kernel takes the usual lines. Whatever it takes must come out as if the decoder had read it line by line. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checksummed, sentences, tagBlock } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { aisLines } from '../../../scripts/ais/traffic.ts';
import { Random } from '../../../scripts/random.ts';
import { AisDecoder } from '../../../src/formats/ais/decoder.ts';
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
