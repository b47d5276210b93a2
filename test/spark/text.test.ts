import { expect, test } from 'vitest';
import * as text from '../../src/spark/repair/text.ts';

const bytes = (hex) => Buffer.from(hex.replaceAll(':', ''), 'hex').toString('latin1');

// The cases of RFC 5952, section 4.
test.each([
  ['2001:0db8:0000:0000:0000:0000:0002:0001', '2001:db8::2:1'],
  ['2001:0db8:0000:0001:0001:0001:0001:0001', '2001:db8:0:1:1:1:1:1'],
  ['2001:0000:0000:0001:0000:0000:0000:0001', '2001:0:0:1::1'],
  ['2001:0db8:0000:0000:0001:0000:0000:0001', '2001:db8::1:0:0:1'],
  ['0000:0000:0000:0000:0000:0000:0000:0000', '::'],
  ['0000:0000:0000:0000:0000:0000:0000:0001', '::1'],
  ['fe80:0000:0000:0000:0000:0000:0000:0000', 'fe80::'],
  ['0000:0000:0000:0000:0000:ffff:c0a8:00ff', '192.168.0.255'],
])('the address %s is %s', (hex, expected) => {
  expect(text.addressText(bytes(hex))).toBe(expected);
});

test('IPv6 text is that of the URL standard, for every pattern of zero groups', () => {
  for (let pattern = 0; pattern < 256; pattern++) {
    const hex = Array.from({ length: 8 }, (_, i) => ((pattern >> i) & 1 ? '0a00' : '0000')).join(':');
    expect(`[${text.addressText(bytes(hex))}]`).toBe(new URL(`http://[${hex}]`).hostname);
  }
});

test('an IPv4 subnet loses the 96 bits of its prefix, unless it is wider than IPv4', () => {
  const mapped = bytes('0000:0000:0000:0000:0000:ffff:0000:0000');
  expect([96, 104, 95].map((length) => text.subnetText(mapped, length))).toEqual([
    '0.0.0.0/0',
    '0.0.0.0/8',
    '::ffff:0:0/95',
  ]);
});

test('decimals, times and intervals keep every digit', () => {
  expect([text.decimalText(-5n, 2), text.decimalText(12n, -3), text.decimalText(0n, 1)]).toEqual([
    '-0.05',
    '12000',
    '0.0',
  ]);
  expect([text.timeText(3723n, 0), text.timeText(1n, 9)]).toEqual(['01:02:03', '00:00:00.000000001']);
  expect([0n, 10n ** 10n, -1n].map((nanoseconds) => text.intervalText(1, 2, nanoseconds))).toEqual([
    'P1M2DT0S',
    'P1M2DT10S',
    'P1M2DT-0.000000001S',
  ]);
  expect(text.instantText(-1n)).toBe('1969-12-31T23:59:59.999999999');
});
