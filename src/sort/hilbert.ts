/**
 * The Hilbert curve: a path through all cells of a square grid. Cells that are close on the path are close on the map.
 */

/** How many steps along the curve a cell is, in a grid of `2 ** bits` cells a side. It starts at (0, 0). */
export function hilbertIndex(column: number, row: number, bits: number): number {
  let [x, y, index] = [column, row, 0];
  for (let bit = bits - 1; bit >= 0; bit--) {
    const right = (x >> bit) & 1;
    const upper = (y >> bit) & 1;
    // The quadrants come in the order lower left, upper left, upper right, lower right.
    index = 4 * index + ((3 * right) ^ upper);
    // In the lower ones the curve is mirrored in a diagonal: x and y swap, and on the right also count backwards.
    const change = (x ^ y ^ -right) & (upper - 1);
    x ^= change;
    y ^= change;
  }
  return index;
}

/** The world's grid has 2^20 cells a side, so a cell is 38 by 19 metres at the equator. */
const WORLD_BITS = 20;
const CELLS = 2 ** WORLD_BITS;

const cellOf = (share: number): number => Math.max(0, Math.min(CELLS - 1, Math.floor(share * CELLS)));

/** Where a position lies along a curve through the whole world. */
export const placeIndex = (longitude: number, latitude: number): number =>
  hilbertIndex(cellOf((longitude + 180) / 360), cellOf((latitude + 90) / 180), WORLD_BITS);
