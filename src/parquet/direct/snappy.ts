import { instantiateKernel } from '../../kernel/load.ts';
import { KernelMemory, PAGE_BYTES, Scratch } from '../../kernel/memory.ts';
import { KIB, SCRATCH, SCRATCH_END, SLACK_BYTES, SNAPPY_REGION } from '../../kernel/memory-map.ts';
import { copyOf } from '../../memory.ts';
import { ByteBuffer } from './byte-buffer.ts';
import { type EncoderKernel, encoderKernel } from './kernel.ts';

/** So much is compressed at a time. It can grow by a few bytes in a hundred. */
const BLOCK_BYTES = 384 * KIB;
const TABLE = SNAPPY_REGION;
const INPUT = TABLE + 64 * KIB;
const OUTPUT = INPUT + BLOCK_BYTES + KIB;

const result = new ByteBuffer();

/** The parts as one Snappy block, which is valid until the next call. A part in the kernel's memory is read there. */
export function compressSnappy(parts: readonly Uint8Array[]): Uint8Array {
  const { snappy } = encoderKernel();
  const memory = KernelMemory.get();
  result.length = 0;
  result.appendVarint(parts.reduce((sum, { length }) => sum + length, 0));
  for (const part of parts) {
    for (let start = 0; start < part.length; start += BLOCK_BYTES) {
      const block = part.subarray(start, start + BLOCK_BYTES);
      const from = memory.holds(block) ? block.byteOffset : memory.place(block, INPUT);
      result.append(memory.bytes.subarray(OUTPUT, snappy(from, block.length, TABLE, OUTPUT)));
    }
  }
  return result.contents();
}

/** The most that a block and its result may take together in the scratch region. */
const MAX_KERNEL_BYTES = SCRATCH_END - SCRATCH - KIB;

/** Restores a block that holds `size` bytes, into a buffer of its own. It uses the scratch region. */
export function decompressSnappy(block: Uint8Array, size: number): Uint8Array {
  // A block starts with its size as a varint. No element gives more than 64 bytes for 3.
  const start = block.findIndex((byte) => byte < 128) + 1;
  const stated = block.subarray(0, start).reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
  if (start === 0 || stated !== size || size > (64 / 3) * block.length) throw damaged();
  if (block.length + size > MAX_KERNEL_BYTES) return decompressLarge(block.subarray(start), size);
  const [memory, scratch] = [KernelMemory.get(), new Scratch()];
  const [from, to] = [memory.place(block, scratch.take(block.length)), scratch.take(size)];
  if (!encoderKernel().unsnappy(from + start, from + block.length, to, to + size)) throw damaged();
  return copyOf(memory.bytes.subarray(to, to + size));
}

/** Runs the same kernel on a memory that is made for this one block. `elements` is the block after its stated size. */
function decompressLarge(elements: Uint8Array, size: number): Uint8Array {
  // The kernel's constants lie in the first WebAssembly page.
  const from = PAGE_BYTES;
  const to = from + elements.length + SLACK_BYTES;
  const end = to + size + SLACK_BYTES;
  // The kernel's addresses are signed 32-bit integers.
  if (end >= 2 ** 31) throw new Error('it has a Snappy page of over 2 GiB, counting both its packed and unpacked size');
  const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE_BYTES) });
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(elements, from);
  const { unsnappy } = instantiateKernel<EncoderKernel>('encoder', memory);
  if (!unsnappy(from, from + elements.length, to, to + size)) throw damaged();
  return copyOf(bytes.subarray(to, to + size));
}

const damaged = () => new Error('its Snappy data is damaged');
