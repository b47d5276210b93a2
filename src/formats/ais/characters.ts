/** The bytes that NMEA sentences are made of, and functions to search them and compute their checksums. */

export const BANG = 33;
export const HASH = 35;
export const DOLLAR = 36;
export const STAR = 42;
export const COMMA = 44;
export const COLON = 58;
export const BACKSLASH = 92;

const HEX = new Int8Array(256).map((_, code) => {
  const digit = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(digit) ? -1 : digit;
});

/** The two hex digits after the `*` at `star`, in either case, or a negative number. */
export function statedChecksum(bytes: Uint8Array, star: number, end: number): number {
  return star + 3 <= end ? (HEX[bytes[star + 1]] << 4) | HEX[bytes[star + 2]] : -1;
}

export function xorOf(bytes: Uint8Array, start: number, end: number): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum ^= bytes[i];
  return sum;
}

/** The index of the next `byte`, or `end`. */
export function find(bytes: Uint8Array, byte: number, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== byte) at++;
  return at;
}

export function hasTextAt(bytes: Uint8Array, at: number, end: number, word: string): boolean {
  if (at + word.length > end) return false;
  for (let i = 0; i < word.length; i++) if (bytes[at + i] !== word.charCodeAt(i)) return false;
  return true;
}

/** Whether `!`, any two characters and `VDM` or `VDO` start here. */
export function startsSentence(bytes: Uint8Array, at: number, end: number): boolean {
  // M and O differ in one bit.
  return (
    bytes[at] === BANG && at + 6 <= end && bytes[at + 3] === 86 && bytes[at + 4] === 68 && (bytes[at + 5] | 2) === 79
  );
}

/** The index of the next AIS sentence, or `end`. */
export function findSentence(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && !startsSentence(bytes, at, end)) at++;
  return at;
}
