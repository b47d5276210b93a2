import { viewOf } from '../../../tables/strings.ts';

export const MODE_AC_BYTES = 2;
export const SHORT_BYTES = 7;
export const LONG_BYTES = 14;

const PARITY_BYTES = 3;
const GENERATOR = 0xfff409;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 16;
  for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x800000 ? GENERATOR : 0)) & 0xffffff;
  return crc;
});

/** The frame being decoded, and what the receiver said about it. Bits are numbered from 1, as in the standard. */
export class Frame {
  /** Three bytes longer than a frame, so that any field can be read as one word. */
  readonly bytes = new Uint8Array(LONG_BYTES + 3);
  length = 0;
  /** Beast's 48-bit time value and its signal byte. 0 is none. */
  ticks = 0;
  signal = 0;
  private readonly view = viewOf(this.bytes);

  get downlinkFormat(): number {
    return this.bytes[0] >> 3;
  }

  /** Bits `first` to `last`, at most 25 of them. */
  bits(first: number, last: number): number {
    return ((this.view.getInt32((first - 1) >> 3) << ((first - 1) & 7)) >>> (31 - last + first)) | 0;
  }

  /** Bits of a long frame's 56-bit message (ME or MB), which has a numbering of its own. */
  field(first: number, last = first): number {
    return this.bits(first + 32, last + 32);
  }

  /** As `field`, in two's complement. */
  signedField(first: number, last: number): number {
    const spare = 31 - last + first;
    return (this.field(first, last) << spare) >> spare;
  }

  /**
   * The computed CRC XOR the parity that was sent. For an undamaged frame this is 0, an interrogator's code or the
   * aircraft's address, depending on the downlink format.
   */
  syndrome(): number {
    const { bytes } = this;
    const parity = this.length - PARITY_BYTES;
    let crc = 0;
    for (let i = 0; i < parity; i++) crc = ((crc & 0xffff) << 8) ^ CRC_TABLE[(crc >> 16) ^ bytes[i]];
    return crc ^ ((bytes[parity] << 16) | (bytes[parity + 1] << 8) | bytes[parity + 2]);
  }
}
