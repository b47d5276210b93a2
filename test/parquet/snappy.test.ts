import { snappyUncompress } from 'hyparquet';
import { describe, expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { KernelMemory } from '../../src/kernel/memory.ts';
import { compressSnappy, decompressSnappy } from '../../src/parquet/direct/snappy.ts';
import { mutated } from '../support/mutate.ts';
import { seeds } from '../support/seeds.ts';

const [KIB, MIB] = [2 ** 10, 2 ** 20];

/** `MaxCompressedLength` in Google's library. Readers may size their buffers by it. */
const worstCase = (length) => 32 + length + Math.floor(length / 6);

/** The varint that a block starts with, which hyparquet passes over. */
function statedLength(block) {
  const digits = [...block.subarray(0, block.findIndex((byte) => byte < 128) + 1)];
  return digits.reduce((sum, byte, i) => sum + (byte & 127) * 128 ** i, 0);
}

/** Expects hyparquet and our own decompressor to get the parts back, and gives their compressed size. */
function roundTrip(...parts) {
  const whole = Buffer.concat(parts);
  const block = compressSnappy(parts);
  const restored = Buffer.alloc(whole.length);
  snappyUncompress(block, restored);
  expect(restored.equals(whole), `${parts.map(({ length }) => length)} bytes`).toBe(true);
  expect(whole.equals(decompressSnappy(block, whole.length))).toBe(true);
  expect(statedLength(block)).toBe(whole.length);
  expect(block.length).toBeLessThanOrEqual(worstCase(whole.length));
  return block.length;
}

function noise(random, length, symbols = 256) {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = random.next() * symbols;
  return bytes;
}

/** Noise, runs and repeats of what came before, at lengths and distances of every order of size. */
function mixture(random, length) {
  const bytes = noise(random, length, random.pick([2, 16, 256]));
  const upTo = (bits) => random.int(1, 2 ** random.int(0, bits));
  for (let at = upTo(8); at < length; at += upTo(8) - 1) {
    const distance = Math.min(at, upTo(17));
    for (const end = Math.min(length, at + upTo(10)); at < end; at++) bytes[at] = bytes[at - distance];
  }
  return bytes;
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

test('nothing becomes a block that states a length of 0', () => {
  for (const parts of [[], [new Uint8Array(0)], [new Uint8Array(0), new Uint8Array(0)]]) {
    expect([...compressSnappy(parts)]).toEqual([0]);
  }
});

describe('another decompressor restores', () => {
  test('every short length', () => {
    const random = new Random(1);
    for (const length of range(1, 300)) for (const symbols of [1, 2, 256]) roundTrip(noise(random, length, symbols));
  });

  test.each([64 * KIB, 384 * KIB, 3 * MIB])('about %i bytes of noise, which barely grow', (size) => {
    const bytes = noise(new Random(size), size + 2);
    for (const length of range(size - 1, size + 2)) {
      expect(roundTrip(bytes.subarray(0, length))).toBeLessThan(1.001 * length);
    }
  });

  test.each([1, 2, 3, 7, 16, 17, 64, 1000])(
    'a megabyte that repeats every %i bytes, from a tenth of that',
    (period) => {
      expect(roundTrip(Buffer.alloc(MIB + 5, noise(new Random(period), period)))).toBeLessThan(MIB / 10);
    },
  );

  // A copy's form changes at 2,048 bytes back, and it reaches no further than 65,535.
  test.each([255, 256, 2047, 2048, 2049, 65_535, 65_536, 65_537])('repeats from %i bytes back', (distance) => {
    const random = new Random(distance);
    for (const length of [...range(3, 14), ...range(62, 70), ...range(127, 133)]) {
      const repeated = noise(random, length).map((byte) => byte | 1);
      for (const lead of range(1, 3)) {
        const bytes = new Uint8Array(lead + distance + length + 40).fill(2, lead + distance);
        for (const at of [lead, lead + distance]) bytes.set(repeated, at);
        roundTrip(bytes);
      }
    }
  });

  test('several megabytes of mixture', () => {
    expect(roundTrip(mixture(new Random(2), 5 * MIB))).toBeLessThan(4 * MIB);
  });

  test('mixtures in several parts, cut anywhere (seeded)', () => {
    for (const seed of seeds('Snappy round trips', 300)) {
      const random = new Random(seed);
      const bytes = mixture(random, random.int(1, 2 ** random.int(4, 18)));
      const cuts = range(0, random.int(0, 4)).map(() => random.pick([0, random.int(0, bytes.length)]));
      const starts = [0, ...cuts.sort((a, b) => a - b)];
      roundTrip(...starts.map((start, i) => bytes.subarray(start, starts[i + 1])));
    }
  });

  test("parts that lie in the kernel's memory, between bytes that go on alike", () => {
    const random = new Random(3);
    const resident = KernelMemory.get().allocate(Uint8Array, MIB);
    for (const bytes of [mixture(random, MIB), Buffer.alloc(MIB, 'abc')]) {
      resident.set(bytes);
      for (const length of [...range(1, 100), 70_000, MIB - 200]) {
        const start = random.int(1, 100);
        roundTrip(noise(random, 5), resident.subarray(start, start + length));
      }
      expect(Buffer.compare(resident, bytes)).toBe(0);
    }
  });
});

// The blocks are written by hand from Google's format_description.txt.
describe('the decompressor', () => {
  const restore = (...block) => Buffer.from(decompressSnappy(Uint8Array.from(block), block[0])).toString();
  const [a, b] = Buffer.from('ab');

  test.each([
    ['a copy with a one-byte offset', [7, 0x04, a, b, 0x05, 2], 'abababa'],
    ['a copy with a two-byte offset', [5, 0x04, a, b, 0x0a, 1, 0], 'abbbb'],
    ['a copy with a four-byte offset', [3, 0x04, a, b, 0x03, 2, 0, 0, 0], 'aba'],
    ['a literal with a four-byte length', [2, 0xfc, 1, 0, 0, 0, a, b], 'ab'],
    ['nothing', [0], ''],
  ])('reads %s', (_, block, text) => expect(restore(...block)).toBe(text));

  test.each([
    ['a copy from before the start', [6, 0x04, a, b, 0x01, 3]],
    ['a copy from no distance', [6, 0x04, a, b, 0x01, 0]],
    ['a copy that is cut short', [5, 0x04, a, b, 0x0a, 1]],
    ['a literal that is cut short', [3, 0x08, a, b]],
    ['a literal of 4 GiB', [2, 0xfc, 255, 255, 255, 255, 0x04, a, b]],
    ['more bytes than stated', [1, 0x04, a, b]],
    ['fewer bytes than stated', [3, 0x04, a, b]],
  ])('refuses %s', (_, block) => expect(() => restore(...block)).toThrow('damaged'));

  test('refuses a block of another size than its page states', () => {
    expect(() => decompressSnappy(Uint8Array.of(2, 0x04, a, b), 3)).toThrow('damaged');
  });

  test("restores a block that is larger than the kernel's scratch region", () => {
    const bytes = Buffer.alloc(57 * MIB, 'abcde');
    expect(bytes.equals(decompressSnappy(compressSnappy([bytes]), bytes.length))).toBe(true);
  });

  // Read as a signed number, the first length leads back to its own tag, for ever.
  test.each([
    ['a literal of nearly 4 GiB', [0xfc, 0xfa, 255, 255, 255]],
    ['a copy from 2 GiB back', [0x00, a, 0x03, 0, 0, 0, 0x80]],
  ])('refuses %s in a block that is larger than the scratch region', (_, elements) => {
    const block = new Uint8Array(4 * MIB);
    // The varint says 64 MiB.
    block.set([0x80, 0x80, 0x80, 0x20, ...elements]);
    expect(() => decompressSnappy(block, 64 * MIB)).toThrow('damaged');
  });

  test('reads a damaged block as hyparquet does, or refuses it (seeded)', () => {
    const outcomes = { read: 0, refused: 0 };
    for (const seed of seeds('Snappy', 500)) {
      const random = new Random(seed);
      const bytes = mixture(random, random.int(1, 2000));
      const block = mutated(compressSnappy([bytes]), random, { edits: 1, marks: '\0\x01\x02\x03\xf0\xfc\xff' });
      let restored;
      try {
        restored = decompressSnappy(block, bytes.length);
      } catch (error) {
        expect(error.message).toBe('its Snappy data is damaged');
        outcomes.refused++;
        continue;
      }
      const expected = Buffer.alloc(bytes.length);
      snappyUncompress(block, expected);
      expect(expected.equals(restored), `seed ${seed}`).toBe(true);
      outcomes.read++;
    }
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(50);
  });
});
