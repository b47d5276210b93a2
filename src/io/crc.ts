/** The CRC-32 polynomial, with the bits reversed as zlib has them: the top bit is x^0. */
const POLYNOMIAL = 0xedb88320 | 0;
const ONE = 1 << 31;

function multiply(a: number, b: number): number {
  let product = 0;
  for (let rest = a, term = b; rest !== 0; rest <<= 1, term = (term >>> 1) ^ (term & 1 ? POLYNOMIAL : 0)) {
    if (rest < 0) product ^= term;
  }
  return product;
}

/** The CRC-32 of two runs of bytes together, from that of each. Node does not expose zlib's function for it. */
export function joinCrcs(first: number, second: number, secondBytes: number): number {
  let shifted = first | 0;
  // Each byte that follows multiplies the first remainder by x^8.
  for (
    let rest = secondBytes, power = ONE >>> 8;
    rest > 0;
    rest = Math.floor(rest / 2), power = multiply(power, power)
  ) {
    if (rest % 2 === 1) shifted = multiply(shifted, power);
  }
  return (shifted ^ second) >>> 0;
}
