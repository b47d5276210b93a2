/**
 * Writes and reads Snappy's elements: literals, and copies of earlier bytes. The compressor looks up to 64 KiB back,
 * for longer matches than Google's and at fewer places. Each match costs a mispredicted branch, and a short one saves
 * next to nothing.
 */

const TABLE_BITS = 13;
const HASHED_BYTES = 6;
/** The last bytes are never searched, so that no load passes the end by more than a vector. */
const MARGIN = 16;

const LITERAL = 0;
const COPY_WITH_ONE_BYTE_OFFSET = 1;
const COPY_WITH_TWO_BYTE_OFFSET = 2;

/** Gives the address after what it wrote. `table` has room for a uint16 a hash. */
export function snappy(from: i32, length: i32, table: i32, to: i32): i32 {
  const end = from + length;
  let out = to;
  let written = from;
  if (length > MARGIN) memory.fill(table, 0, 2 << TABLE_BITS);
  for (let at = from + 1; at < end - MARGIN; ) {
    const bytes = load<u64>(at);
    let distance = exchange(table, bytes, at - from);
    const nextDistance = exchange(table, bytes >> 8, at + 1 - from);
    if (load<u32>(at - distance) !== (bytes as u32)) {
      if (load<u32>(at + 1 - nextDistance) !== ((bytes >> 8) as u32)) {
        // The longer nothing has matched, the less likely anything is to.
        at += 5 + ((at - written) >> 5);
        continue;
      }
      at++;
      distance = nextDistance;
    }
    const matchEnd = endOfMatch(at, distance, end);
    while (at > written && at - distance > from && load<u8>(at - 1) === load<u8>(at - 1 - distance)) at--;
    if (at > written) out = writeLiteral(written, at - written, out);
    out = writeCopy(distance, matchEnd - at, out);
    written = at = matchEnd;
  }
  return written < end ? writeLiteral(written, end - written, out) : out;
}

/** Notes a position under its bytes' hash, and gives how far back the last one with that hash is, from 1 to 65,535. */
function exchange(table: i32, bytes: u64, position: i32): i32 {
  const hash = ((bytes << (64 - 8 * HASHED_BYTES)) * 0x9e3779b97f4a7c15) >> (64 - TABLE_BITS);
  const slot = table + ((hash as i32) << 1);
  // A position that is further back wraps around. The caller finds that the bytes differ.
  const distance = (position - load<u16>(slot)) & 0xffff;
  store<u16>(slot, position);
  return distance + i32(distance === 0);
}

function endOfMatch(start: i32, distance: i32, end: i32): i32 {
  let at = start;
  let same = 16;
  for (; same === 16 && at < end; at += same) {
    same = ctz(i8x16.bitmask(i8x16.ne(v128.load(at), v128.load(at - distance))) | 0x10000);
  }
  return min(at, end);
}

function writeLiteral(from: i32, length: i32, to: i32): i32 {
  if (length <= 60) {
    store<u8>(to, ((length - 1) << 2) | LITERAL);
    v128.store(to, v128.load(from), 1);
    v128.store(to, v128.load(from, 16), 17);
    v128.store(to, v128.load(from, 32), 33);
    v128.store(to, v128.load(from, 48), 49);
    return to + 1 + length;
  }
  // The tags 60 to 63 say that one to four bytes hold the length.
  const size = (39 - clz(length - 1)) >> 3;
  store<u8>(to, ((59 + size) << 2) | LITERAL);
  store<i32>(to, length - 1, 1);
  memory.copy(to + 1 + size, from, length);
  return to + 1 + size + length;
}

function writeCopy(distance: i32, length: i32, to: i32): i32 {
  let out = to;
  let rest = length;
  for (; rest > 64; rest -= 64, out += 3) store<i32>(out, (distance << 8) | (63 << 2) | COPY_WITH_TWO_BYTE_OFFSET);
  const isShort = i32(((rest - 4) as u32) < 8) & i32(distance < 2048);
  const short = ((distance & 0xff) << 8) | ((distance >> 8) << 5) | ((rest - 4) << 2) | COPY_WITH_ONE_BYTE_OFFSET;
  const long = (distance << 8) | ((rest - 1) << 2) | COPY_WITH_TWO_BYTE_OFFSET;
  store<i32>(out, long ^ ((long ^ short) & -isShort));
  return out + 3 - isShort;
}

/**
 * Reads the elements from `from` up to `end`, which must fill the bytes from `to` up to `toEnd` exactly. Gives whether
 * they did. It reads and writes up to a vector past either end.
 */
export function unsnappy(from: i32, end: i32, to: i32, toEnd: i32): bool {
  let at = from;
  let out = to;
  while (at < end) {
    const tag = load<u8>(at++) as u32;
    const kind = tag & 3;
    const next = load<u32>(at);
    let length = (tag >> 2) + 1;
    let source: i32;
    if (kind === LITERAL) {
      if (length > 60) {
        const size = length - 60;
        length = (next & (u32.MAX_VALUE >> (32 - 8 * size))) + 1;
        at += size;
      }
      if (at > end || length === 0 || length > ((end - at) as u32)) return false;
      source = at;
      at += length;
    } else {
      let distance = kind === COPY_WITH_TWO_BYTE_OFFSET ? next & 0xffff : next;
      if (kind === COPY_WITH_ONE_BYTE_OFFSET) {
        length = ((tag >> 2) & 7) + 4;
        distance = ((tag >> 5) << 8) | (next & 0xff);
      }
      at += 1 << (kind - 1);
      if (distance === 0 || distance > ((out - to) as u32)) return false;
      source = out - distance;
    }
    if (length > ((toEnd - out) as u32)) return false;
    copyForwards(source, length, out);
    out += length;
  }
  return at === end && out === toEnd;
}

/** A copy may overlap its source, and then repeats it. So no step is longer than the distance between them. */
function copyForwards(from: i32, length: i32, to: i32): void {
  const distance = (to - from) as u32;
  if (distance >= 16) for (let i = 0; i < length; i += 16) v128.store(to + i, v128.load(from + i));
  else if (distance >= 8) for (let i = 0; i < length; i += 8) store<u64>(to + i, load<u64>(from + i));
  else if (distance >= 4) for (let i = 0; i < length; i += 4) store<u32>(to + i, load<u32>(from + i));
  else for (let i = 0; i < length; i++) store<u8>(to + i, load<u8>(from + i));
}
