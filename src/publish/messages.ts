/** Decoded rows as Kafka messages. */

import type { Header } from '../feeds/kafka/confluent.ts';
import { headersOf } from '../feeds/kafka/headers.ts';
import type { Format } from '../formats/format.ts';
import { REJECTS } from '../formats/rejects.ts';
import type { TableBatch } from '../formats/sink.ts';
import { stringAt, textOf } from '../tables/strings.ts';
import { jsonRows } from './json-row.ts';
import { kindOfTable, type Topics } from './topics.ts';

export interface Message {
  readonly topic: string;
  readonly key: string | null;
  readonly value: Buffer;
  readonly headers?: Header[];
}

export interface MessageForm {
  readonly topics: Topics;
  readonly as: 'raw' | 'json';
  /** Whether JSON rows hold the original record and its offset. */
  readonly raw: boolean;
  readonly rejects: boolean;
}

/** A car's number means something only within its session. */
const SESSION = 'session_uid';

/** One table's rows, read by the names of their columns. */
class Rows {
  readonly table: string;
  readonly count: number;
  readonly columns;

  constructor({ schema, batch }: TableBatch) {
    this.table = schema.name;
    this.count = batch.rows;
    this.columns = schema.columns.map((column, index) => [column, batch.columns[index]] as const);
  }

  numbers(name: string): (row: number) => number | undefined {
    const data = this.find(name)?.[1];
    return (row) => (data?.valid[row] ? data.values[row] : undefined);
  }

  bytes(name: string): (row: number) => Uint8Array | undefined {
    const data = this.find(name)?.[1];
    return (row) => (data?.strings && data.valid[row] ? stringAt(data.strings, data.values[row]) : undefined);
  }

  texts(name: string | undefined): (row: number) => string | undefined {
    const [column, data] = this.find(name) ?? [];
    return (row) => {
      if (!data?.valid[row]) return undefined;
      const value = data.values[row];
      return data.strings ? textOf(stringAt(data.strings, value)) : (column?.labels?.[value] ?? `${value}`);
    };
  }

  private find(name: string | undefined) {
    return this.columns.find(([column]) => column.name === name);
  }
}

/**
 * Returns a function that makes a row's message. With `--as raw`, one record can give several rows, and only the row
 * that holds the original record gives a message.
 */
function messageMaker(rows: Rows, format: Format, form: MessageForm): (row: number) => Message | undefined {
  const { table } = rows;
  const [kindAt, idAt, sessionAt] = [format.kindColumn, format.idColumn, SESSION].map((name) => rows.texts(name));
  const topics = new Map<string | undefined, string>();
  const topicAt = (row: number) => {
    const kind = kindAt(row);
    const topic = topics.get(kind) ?? form.topics.of(table, kind ?? kindOfTable(table, format));
    topics.set(kind, topic);
    return topic;
  };

  if (form.as === 'json') {
    const columns = rows.columns.filter(([{ option }]) => form.raw || option !== 'raw');
    const jsonAt = jsonRows(table, columns);
    return (row) => {
      const [session, id] = [sessionAt(row), idAt(row)];
      const key = session && id ? `${session}/${id}` : (session ?? id ?? null);
      return { topic: topicAt(row), key, value: Buffer.from(jsonAt(row)) };
    };
  }
  const [linesAt, frameAt] = [rows.bytes('raw'), rows.bytes('raw_bytes')];
  const [timeAt, sourceAt] = [rows.numbers('received_at'), rows.texts('source')];
  return (row) => {
    const records = linesAt(row) ?? frameAt(row);
    if (!records) return undefined;
    // An F1 packet holds all the cars, so its key is the session.
    const key = sessionAt(row) ?? idAt(row) ?? null;
    return { topic: topicAt(row), key, value: Buffer.from(records), headers: headersOf(timeAt(row), sourceAt(row)) };
  };
}

/**
 * The messages of one input's rows, in the order of that input. Each is made when it is asked for, since an F1 packet
 * is thirty times larger as JSON. They share no memory with the batches.
 */
export function* messagesOf(batches: readonly TableBatch[], format: Format, form: MessageForm): Generator<Message> {
  const tables = batches.map((batch) => new Rows(batch)).filter(({ table }) => form.rejects || table !== REJECTS.name);
  const placed = tables.flatMap((rows) => {
    const [messageAt, offsetAt] = [messageMaker(rows, format, form), rows.numbers('input_offset')];
    return Array.from({ length: rows.count }, (_, row) => ({ offset: offsetAt(row) ?? 0, row, messageAt }));
  });
  for (const { row, messageAt } of placed.sort((a, b) => a.offset - b.offset)) {
    const message = messageAt(row);
    if (message) yield message;
  }
}
