/**
 * Reads a zip from front to back, by the header before each file (PKWARE's APPNOTE, section 4.3). Zip libraries start
 * from the directory at the end, which a cut zip lacks and a pipe gives last.
 */
import { crc32 } from 'node:zlib';
import { cutShort, Damage, damaged, encrypted } from './damage.ts';
import { inflateRaw } from './inflate.ts';
import type { ArchiveEvent } from './members.ts';
import { chunksOf, isSeekable, type Source } from './source.ts';

const FILE = 0x04034b50;
const DESCRIPTOR = 0x08074b50;
const DIRECTORY_ENTRY = 0x02014b50;
const END_64 = 0x06064b50;
const END_64_LOCATOR = 0x07064b50;
const END = 0x06054b50;

const FILE_HEADER_BYTES = 30;
const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED_FLAG = 1;
/** The checksum and sizes follow the file's bytes, in a descriptor. */
const DESCRIPTOR_FLAG = 8;
const ZIP64_FIELD = 1;

export async function* unzip(source: Source): AsyncGenerator<ArchiveEvent> {
  const given = new Set<string>();
  for (let ended = false; ; ) {
    const head = await source.peek(FILE_HEADER_BYTES);
    const signature = head.length < 4 ? undefined : head.readUInt32LE(0);
    if (signature !== FILE) {
      // Zips that were joined go on with a file. Anything else after the end is padding.
      if (ended) break;
      await exactly(source, await recordLength(source));
      ended = signature === END;
      continue;
    }
    ended = false;
    const header = await peekExactly(source, FILE_HEADER_BYTES);
    if (header.readUInt16LE(6) & ENCRYPTED_FLAG) throw encrypted();
    if (![STORED, DEFLATED].includes(header.readUInt16LE(8))) return yield* unzipWithSevenZip(source, given);
    const fields = await exactly(source, FILE_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28));
    const nameEnd = FILE_HEADER_BYTES + header.readUInt16LE(26);
    const path = fields.toString('utf8', FILE_HEADER_BYTES, nameEnd);
    given.add(path);
    yield path;
    yield* readFile(source, header, fields.subarray(nameEnd));
  }
  // Read to the end, because an outer layer such as gzip checks its own checksum only there.
  for await (const _ of chunksOf(source));
}

async function* readFile(source: Source, header: Buffer, extra: Buffer): AsyncGenerator<ArchiveEvent> {
  const hasDescriptor = (header.readUInt16LE(6) & DESCRIPTOR_FLAG) !== 0;
  const size = sizeOf(header, extra);
  const isKnown = !hasDescriptor || size > 0;
  const isDeflated = header.readUInt16LE(8) === DEFLATED;
  const isEmpty = !hasDescriptor && header.readUInt32LE(18) === 0;
  const chunks =
    isDeflated && !isEmpty
      ? inflateRaw(source, isKnown ? size : undefined)
      : isKnown
        ? chunksOf(source, size)
        : untilDescriptor(source);
  let crc = 0;
  let length = 0;
  for await (const chunk of chunks) {
    crc = crc32(chunk, crc);
    length += chunk.length;
    yield chunk;
  }
  if (!isDeflated && length < size) throw cutShort();
  const expected = hasDescriptor ? await readDescriptor(source) : header.readUInt32LE(14);
  yield { fault: crc === expected ? undefined : damaged('wrong checksum') };
}

/** A file's unpacked size, which from 4 GiB on stands in an extra field. */
function sizeOf(header: Buffer, extra: Buffer): number {
  const size = header.readUInt32LE(22);
  for (let at = 0; size === 0xffffffff && at + 12 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === ZIP64_FIELD) return Number(extra.readBigUInt64LE(at + 4));
  }
  return size === 0xffffffff ? 0 : size;
}

/**
 * The bytes of an uncompressed file whose header states no size. It ends at the first data descriptor whose size field
 * equals the number of bytes before it.
 */
async function* untilDescriptor(source: Source): AsyncGenerator<Uint8Array> {
  const mark = Buffer.from('PK\x07\x08');
  const descriptorHeadBytes = 12;
  for (const start = source.position; ; ) {
    const ahead = await source.peek(2 ** 16);
    if (ahead.length < descriptorHeadBytes) return yield* chunksOf(source);
    const counted = source.position - start;
    const last = ahead.length - descriptorHeadBytes;
    let at = ahead.indexOf(mark);
    while (at >= 0 && at <= last && ahead.readUInt32LE(at + 8) !== (counted + at) % 2 ** 32) {
      at = ahead.indexOf(mark, at + 1);
    }
    const found = at >= 0 && at <= last;
    yield await source.take(found ? at : last + 1);
    if (found) return;
  }
}

/**
 * Reads a data descriptor and returns its CRC-32. Its signature is optional, and its sizes may have 32 or 64 bits,
 * which can be told only by where the next record starts.
 */
async function readDescriptor(source: Source): Promise<number> {
  if ((await peekExactly(source, 4)).readUInt32LE(0) === DESCRIPTOR) await exactly(source, 4);
  const isNarrow = [FILE, DIRECTORY_ENTRY].includes((await peekExactly(source, 16)).readUInt32LE(12));
  return (await exactly(source, isNarrow ? 12 : 20)).readUInt32LE(0);
}

/** The length of a record of the directory. */
async function recordLength(source: Source): Promise<number> {
  switch ((await peekExactly(source, 4)).readUInt32LE(0)) {
    case DIRECTORY_ENTRY: {
      const entry = await peekExactly(source, 46);
      return 46 + entry.readUInt16LE(28) + entry.readUInt16LE(30) + entry.readUInt16LE(32);
    }
    case END_64:
      return 12 + (await peekExactly(source, 12)).readUInt16LE(4);
    case END_64_LOCATOR:
      return 20;
    case END:
      return 22 + (await peekExactly(source, 22)).readUInt16LE(20);
    default:
      throw damaged(`no zip record at byte ${source.position}`);
  }
}

/** Hands the zip to 7-Zip, for methods such as Deflate64, which Windows takes for large files. */
async function* unzipWithSevenZip(source: Source, given: ReadonlySet<string>): AsyncGenerator<ArchiveEvent> {
  if (source.position > 0 && !isSeekable(source)) {
    throw new Damage('uses a method that cannot be read as a stream. Save it as a file, and give its name.');
  }
  const { extract } = await import('./seven-zip.ts');
  let isNew = true;
  for await (const event of extract('zip', source)) {
    if (typeof event === 'string') isNew = !given.has(event);
    if (isNew) yield event;
  }
}

async function peekExactly(source: Source, count: number): Promise<Buffer> {
  const bytes = await source.peek(count);
  if (bytes.length === count) return bytes;
  // This throws the failure, if one ended the source.
  for await (const _ of chunksOf(source));
  throw cutShort();
}

async function exactly(source: Source, count: number): Promise<Buffer> {
  const bytes = await peekExactly(source, count);
  await source.take(count);
  return bytes;
}
