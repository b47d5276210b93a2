/** The usual text of values for which Spark has no type. Bytes come as a string with a character a byte. */

const IPV4_PREFIX = `${'\0'.repeat(10)}\xff\xff`;
const IPV4_PREFIX_BITS = 96;

const hex = (bytes: string) => Buffer.from(bytes, 'latin1').toString('hex');

const ipv4 = (bytes: string) => [12, 13, 14, 15].map((i) => bytes.charCodeAt(i)).join('.');

/** RFC 5952: no leading zeros, and `::` for the first of the longest runs of two or more zero groups. */
function ipv6(bytes: string): string {
  const group = (_: unknown, i: number) => (bytes.charCodeAt(2 * i) * 256 + bytes.charCodeAt(2 * i + 1)).toString(16);
  const full = `:${Array.from({ length: 8 }, group).join(':')}:`;
  const longest = full.match(/:0(:0)+:/g)?.reduce((best, run) => (run.length > best.length ? run : best));
  return (longest ? full.replace(longest, '::') : full).replace(/^:(?!:)|(?<!:):$/g, '');
}

export const addressText = (bytes: string): string => (bytes.startsWith(IPV4_PREFIX) ? ipv4(bytes) : ipv6(bytes));

/** `length` counts bits of the 128, also for IPv4. */
export function subnetText(bytes: string, length: number): string {
  const isIpv4 = bytes.startsWith(IPV4_PREFIX) && length >= IPV4_PREFIX_BITS;
  return isIpv4 ? `${ipv4(bytes)}/${length - IPV4_PREFIX_BITS}` : `${ipv6(bytes)}/${length}`;
}

export const uuidText = (bytes: string): string => hex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

export function int128Text(littleEndian: string, isSigned: boolean): string {
  const bits = BigInt(`0x${Buffer.from(littleEndian, 'latin1').reverse().toString('hex')}`);
  return `${isSigned ? BigInt.asIntN(128, bits) : bits}`;
}

export function decimalText(unscaled: bigint, scale: number): string {
  if (scale <= 0) return `${unscaled * 10n ** BigInt(-scale)}`;
  if (unscaled < 0n) return `-${decimalText(-unscaled, scale)}`;
  const digits = `${unscaled}`.padStart(scale + 1, '0');
  return `${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** `count` is in units with this many `decimals`, all of which are written, so that the text sorts as the times do. */
export function timeText(count: bigint, decimals: number): string {
  if (count < 0n) return `-${timeText(-count, decimals)}`;
  const minute = 60n * 10n ** BigInt(decimals);
  const minutes = count / minute;
  const seconds = decimalText(count % minute, decimals).padStart(decimals > 0 ? decimals + 3 : 2, '0');
  return `${`${minutes / 60n}`.padStart(2, '0')}:${`${minutes % 60n}`.padStart(2, '0')}:${seconds}`;
}

/** ISO 8601. Months, days and seconds stay apart, as none is a fixed number of another. */
export const intervalText = (months: number, days: number, nanoseconds: bigint): string =>
  `P${months}M${days}DT${decimalText(nanoseconds, 9).replace(/\.?0*$/, '')}S`;

/** Rounds down, as a clock does, also before 1970. */
export const floorDivide = (a: bigint, b: bigint): bigint => (a % b < 0n ? a / b - 1n : a / b);

export function instantText(nanoseconds: bigint): string {
  const milliseconds = floorDivide(nanoseconds, 1_000_000n);
  const rest = `${nanoseconds - milliseconds * 1_000_000n}`.padStart(6, '0');
  return new Date(Number(milliseconds)).toJSON()?.replace('Z', rest) ?? `${nanoseconds} ns after 1970`;
}
