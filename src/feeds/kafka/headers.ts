/**
 * Message headers that say when and where a raw record was received. Kafka's own timestamp cannot carry the time: a
 * broker expires messages by it, so it would delete an archive from last year as soon as it was sent.
 */
import { crc32 } from 'node:zlib';
import type { MessageMetadata, Position } from '../feed.ts';
import type { Header, Received } from './confluent.ts';

const TIME = 'wakeline-received-at';
const SOURCE = 'wakeline-source';

/** `time` is in microseconds. An unknown one is sent empty, so that no reader takes Kafka's timestamp for it. */
export function headersOf(time: number | undefined, source: string | undefined): Header[] {
  const heard = { [TIME]: time === undefined ? '' : `${time}` };
  return source === undefined ? [heard] : [heard, { [SOURCE]: source }];
}

/** Reads a message's time, source and position. Without our header, the time is Kafka's timestamp. */
export function detailsOf({
  topic,
  partition,
  offset,
  timestamp = -1,
  headers,
  value,
}: Received): MessageMetadata & { position: Position } {
  const header = (name: string) => headers?.findLast((entry) => name in entry)?.[name].toString();
  const stated = header(TIME) ?? (timestamp > 0 ? `${timestamp}000` : undefined);
  const time = stated === undefined ? undefined : /^\d{1,16}$/.test(stated) ? Number(stated) : Number.NaN;
  const checksum = crc32(value ?? '', timestamp >>> 0);
  return { time, source: header(SOURCE) || undefined, position: { topic, partition, offset, checksum } };
}
