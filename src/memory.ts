/** Below this, a buffer is cheaper to leave to the collector. */
const MIN_BYTES = 2 ** 14;

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees a buffer now, so that the allocator can reuse its pages. The caller must be its only user. The garbage
 * collector would wait until 64 MB of buffers had piled up, and then mark the whole heap. Node has no call that frees a
 * buffer, but transferring one to a closed MessagePort has that effect.
 */
export function release({ buffer, byteLength }: ArrayBufferView): void {
  const isOwn = buffer instanceof ArrayBuffer && buffer.byteLength === byteLength;
  if (isOwn && byteLength >= MIN_BYTES) nowhere.postMessage(undefined, [buffer]);
}

/**
 * Copies `bytes` to the start of the target, and returns the view of the copy. `target.set(bytes)` does the same, but
 * goes a byte at a time when either side is shared memory.
 */
export function copyInto({ buffer, byteOffset }: Uint8Array, bytes: Uint8Array): Uint8Array {
  const copy = Buffer.from(buffer, byteOffset, bytes.length);
  return bytes.length === 0 ? copy : copy.fill(bytes);
}

/** As `bytes.slice()`, but as quick for shared memory. The copy has a buffer of its own. */
export function copyOf(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(Buffer.allocUnsafeSlow(bytes.length).buffer);
  copyInto(copy, bytes);
  return copy;
}
