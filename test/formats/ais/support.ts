import { checksummed, sentences } from '../../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../../scripts/ais/every-type.ts';
import { decode } from '../../support/decode.ts';

/** 2024-05-17T06:00:00Z, in seconds. */
export const EPOCH = 1_715_925_600;
export const MICROS = EPOCH * 1e6;

export const sentence = (body) => `!${checksummed(body)}`;
export const [POSITION] = sentences(EVERY_TYPE[1]);

/** The parts of a type 5 message whose name is in the first, and whose destination ends in the last. */
export const voyage = (name, options) =>
  sentences({ ...EVERY_TYPE[5], name, destination: `THE HOME PORT OF ${name}` }, options);

/** Decodes lines, or bytes. `rows` is the one-row-a-message table. */
export function read(input, options) {
  const text = Array.isArray(input) ? input.flat().join('\n') : input;
  const { counts, tables } = decode(text, { format: 'ais', table: 'ais_messages', ...options });
  return { counts, rows: tables.ais_messages ?? [], rejects: tables.rejects ?? [] };
}

/** The tables that one message gives, with only the message's own columns that are not null. */
export function tablesOf(message) {
  const { tables } = decode(sentences(message).join('\n'), { format: 'ais' });
  const own = ([name, value]) =>
    value !== null && !/^(raw|input|input_offset|channel|own_station|mmsi|message_type|repeat_count)$/.test(name);
  return Object.fromEntries(
    Object.entries(tables).map(([table, [row]]) => [table, Object.fromEntries(Object.entries(row).filter(own))]),
  );
}
