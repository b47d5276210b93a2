/** An AIS encoder: raw field values to an armoured payload, and a payload to NMEA sentences. */
import { layoutOf } from './layouts.ts';

/** Values as they are sent, unscaled. A field that is left out is zero. `data` is a string of 0 and 1. */
export type Message = { type: number; mmsi: number } & Record<string, number | string>;

export interface Payload {
  text: string;
  fill: number;
}

interface Field {
  name: string;
  isText: boolean;
  /** NaN where the value decides. */
  bits: number;
}

const parsed = new Map<string, Field[]>();

function fieldsOf(layout: string): Field[] {
  let fields = parsed.get(layout);
  if (!fields) {
    fields = [...`type:6 repeat:2 mmsi:30 ${layout}`.matchAll(/(\S+):(t?)(\S+)/g)].map(([, name, text, bits]) => ({
      name,
      isText: text === 't',
      bits: Number(bits),
    }));
    parsed.set(layout, fields);
  }
  return fields;
}

const sextets = Buffer.alloc(1024);
let length = 0;

/** Appends the low bits of a value, which for a negative one are its two's complement. */
function put(value: number, bits: number): void {
  for (let left = bits; left > 0; ) {
    const room = 6 - (length % 6);
    const taken = Math.min(room, left);
    left -= taken;
    sextets[(length / 6) | 0] |= ((value >> left) & ((1 << taken) - 1)) << (room - taken);
    length += taken;
  }
}

function putField({ isText, bits }: Field, value: number | string | undefined): void {
  if (isText) {
    const text = String(value ?? '');
    const characters = Number.isNaN(bits) ? text.length : bits / 6;
    for (let i = 0; i < characters; i++) put(i < text.length ? text.charCodeAt(i) & 63 : 0, 6);
  } else if (Number.isNaN(bits)) {
    for (const bit of String(value ?? '')) put(Number(bit), 1);
  } else put(Number(value ?? 0), bits);
}

/** The payload of a message. With `bits` among its fields, it is cut or padded with zeros to that length. */
export function encode(message: Message): Payload {
  sextets.fill(0, 0, Math.ceil(length / 6));
  length = 0;
  for (const field of fieldsOf(layoutOf(message))) putField(field, message[field.name]);
  const bits = Number(message.bits ?? length);
  length = Math.max(length, bits);
  const characters = Math.ceil(bits / 6);
  const fill = characters * 6 - bits;
  sextets[characters - 1] &= -1 << fill;
  for (let i = 0; i < characters; i++) sextets[i] += sextets[i] < 40 ? 48 : 56;
  return { text: sextets.toString('latin1', 0, characters), fill };
}

/** The text with its NMEA checksum after it. */
export function checksummed(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum ^= text.charCodeAt(i);
  return `${text}*${'0123456789ABCDEF'[sum >> 4]}${'0123456789ABCDEF'[sum & 15]}`;
}

export const tagBlock = (fields: string): string => `\\${checksummed(fields)}\\`;

export interface SentenceOptions {
  /** The talker and `VDM` or `VDO`. */
  address?: string;
  channel?: string;
  /** The sequence id. By default 0 for several parts, and none for one. */
  id?: number | string;
  /** Payload characters a sentence. */
  width?: number;
}

/** The sentences that carry a message. */
export function sentences(message: Message, options: SentenceOptions = {}): string[] {
  const { text, fill } = encode(message);
  const { address = 'AIVDM', channel = 'A', width = 60 } = options;
  const parts = Math.ceil(text.length / width);
  const id = options.id ?? (parts > 1 ? 0 : '');
  const all: string[] = [];
  for (let part = 1; part <= parts; part++) {
    const payload = text.slice((part - 1) * width, part * width);
    all.push(`!${checksummed(`${address},${parts},${part},${id},${channel},${payload},${part === parts ? fill : 0}`)}`);
  }
  return all;
}
