/** The step after decoding, in a worker: it drops filtered and duplicate messages, and adds `geometry` and `h3`. */
import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { MessageFilter } from '../../filters/message-filter.ts';
import type { Format } from '../../formats/format.ts';
import type { MessageLog } from '../../formats/message-log.ts';
import type { Sink, TableBatch } from '../../formats/sink.ts';
import { columnNamed, filterRows } from '../../tables/gather.ts';
import { isRejects } from '../layout.ts';
import type { Settings } from '../settings.ts';
import type { DedupeRequest } from './duplicates.ts';
import { addPlaces } from './places.ts';
import { hashContent } from './row-hashes.ts';

/** What becomes of a message. The order matters: `moveDocumentRecords` takes the highest. */
const [FILTERED, DUPLICATE, KEPT] = [0, 1, 2];

export class Shaper {
  private readonly format: Format;
  private readonly sink: Sink;
  private readonly settings: Settings;
  private readonly filter: MessageFilter;
  /** How many messages the sink held at the end of each slice. */
  private readonly ends: number[] = [];

  constructor(format: Format, sink: Sink, settings: Settings) {
    this.format = format;
    this.sink = sink;
    this.settings = settings;
    this.filter = new MessageFilter(format, settings);
  }

  endSlice(): void {
    this.ends.push(this.sink.log?.count ?? 0);
  }

  /**
   * Returns the batches to write, and moves the dropped records in the sink's counts from decoded to filtered or
   * duplicate. With `--dedupe`, `dedupePort` is connected to the job's `Deduplicator`.
   */
  async batches(dedupePort: MessagePort | undefined): Promise<TableBatch[]> {
    const { sink, settings } = this;
    const { log } = sink;
    const all = sink.batches();
    const tables = all.filter(({ schema }) => !isRejects(schema.name));
    const ends = this.ends.splice(0);
    const kept = log && (await this.select(tables, log, ends, dedupePort));
    const shaped: TableBatch[] = [];
    for (const { schema, batch } of all) {
      const messages = isRejects(schema.name) ? undefined : log?.messagesOf(schema.name);
      const own = kept && messages ? filterRows(schema, batch, (row) => kept[messages[row]] === 1) : batch;
      if (own.rows > 0) shaped.push({ schema, batch: await addPlaces(schema, own, settings) });
    }
    return shaped;
  }

  /** For each message, 1 if it is kept. */
  private async select(tables: TableBatch[], log: MessageLog, ends: number[], dedupePort: MessagePort | undefined) {
    const { counts } = this.sink;
    const passed = this.filter.apply(tables, log);
    let kept = passed;
    if (dedupePort) {
      const request: DedupeRequest = {
        hashes: hashMessages(tables, log),
        times: log.times.slice(0, log.count),
        kept,
        ends,
      };
      dedupePort.postMessage(request, [request.hashes.buffer, request.times.buffer]);
      [kept] = await once(dedupePort, 'message');
    }
    const outcomes = kept.map((isKept, message) => (isKept ? KEPT : passed[message] ? DUPLICATE : FILTERED));
    if (this.format.hasDocuments && tables.length > 0) moveDocumentRecords(tables[0], log, outcomes);
    for (let message = 0; message < log.count; message++) {
      if (outcomes[message] !== KEPT) {
        counts.decoded -= log.records[message];
        counts[outcomes[message] === DUPLICATE ? 'duplicates' : 'filtered'] += log.records[message];
      }
      if (dedupePort && kept[message] === 1 && Number.isNaN(log.times[message]))
        this.sink.warn('undated_not_deduplicated');
    }
    return kept;
  }
}

/**
 * Each row of a document, such as a trace, is filtered as a message of its own, but only the first row has the record.
 * So that the record is counted as kept if any of its rows is, the first row gets the best outcome among them. If that
 * row is itself dropped, the record moves to the first row that is kept.
 */
function moveDocumentRecords({ schema, batch }: TableBatch, log: MessageLog, outcomes: Uint8Array): void {
  const raw = columnNamed(schema, batch, 'raw');
  for (let row = 0, first = 0; row < batch.rows; row++) {
    if (log.records[row] > 0) first = row;
    if (outcomes[row] <= outcomes[first]) continue;
    outcomes[first] = outcomes[row];
    if (!raw || outcomes[row] !== KEPT) continue;
    [raw.valid[row], raw.valid[first]] = [1, 0];
    raw.values[row] = raw.values[first];
  }
}

function hashMessages(tables: readonly TableBatch[], log: MessageLog): Int32Array<ArrayBuffer> {
  const sums = new Int32Array(2 * log.count);
  for (const { schema, batch } of tables) {
    const hashes = hashContent(schema, batch);
    const messages = log.messagesOf(schema.name);
    for (let row = 0; row < batch.rows; row++) {
      sums[2 * messages[row]] += hashes[2 * row];
      sums[2 * messages[row] + 1] += hashes[2 * row + 1];
    }
  }
  return sums;
}
