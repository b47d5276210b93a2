/** Bare packets, one after the other. Each one's header gives its length. */
import { IDENTITY_BYTES, layoutAt } from '../catalogue.ts';
import { framingOf } from './container.ts';

const size = (view: DataView, at: number): number => {
  // The high byte of every year from 1792 to 2047, which spares most bytes of a damaged file the closer look.
  if (view.getUint8(at + 1) !== 7) return 0;
  return layoutAt(new Uint8Array(view.buffer, view.byteOffset + at, IDENTITY_BYTES), 0, IDENTITY_BYTES)?.bytes ?? 0;
};

export const DATAGRAMS = framingOf({
  name: 'f1-datagrams',
  headerBytes: IDENTITY_BYTES,
  peekBytes: IDENTITY_BYTES,
  size,
  resumes: (view, at) => size(view, at) > 0,
  read: ({ bytes, base, decoder }, at, size) => decoder.decode(bytes, at, at + size, base, false),
});
