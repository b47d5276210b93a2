import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { joinCrcs } from '../../src/io/crc.ts';

test.each([0, 1, 2, 255, 4096, 1_000_003])('joined checksums are what zlib gives, with %i bytes appended', (length) => {
  const bytes = new Uint8Array(length + 77).map((_, i) => i * i + 3);
  expect(joinCrcs(crc32(bytes.subarray(0, 77)), crc32(bytes.subarray(77)), length)).toBe(crc32(bytes));
});
