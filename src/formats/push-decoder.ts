/** `createDecoder`: decoding in memory, with no files and no worker threads. */
import type { RecordBatch } from 'apache-arrow';
import { WakelineError } from '../errors.ts';
import { toArrow } from '../tables/arrow.ts';
import { addCounts, type Counts, emptyCounts } from './counts.ts';
import {
  adapted,
  type DecodeOptions,
  type Decoder,
  type Format,
  type Framing,
  type FramingState,
  MAX_RECORD_BYTES,
  PROBE_BYTES,
} from './format.ts';
import { checkTimeFormat } from './line-time.ts';
import { cutLines } from './lines.ts';
import { formatNamed, recognise, tableNamed } from './registry.ts';
import { Sink, type SinkOptions } from './sink.ts';
import { unusedOptions } from './unused-options.ts';

/** How a decoder reads its bytes. */
export interface DecoderOptions extends DecodeOptions, SinkOptions {
  /** `ais`, `sbs`, `modes` or `f1`. Default: recognised from the first records. */
  readonly format?: string;
  /** The `source` of records that name no station. */
  readonly source?: string;
  /** The value of the `input` column. Default: `memory`. */
  readonly input?: string;
}

/** A record batch, and the table that it belongs to. */
export interface DecodedBatch {
  readonly table: string;
  readonly batch: RecordBatch;
}

/** Decodes one input in memory, on the calling thread. */
export interface PushDecoder {
  /** Adds the input's next bytes, which may be cut anywhere. */
  push(bytes: Uint8Array): void;
  /** Ends the input. This decodes its last line, and rejects any unfinished message. */
  end(): void;
  /** The rows since the last `take`: one batch for each table that has any, `rejects` included. */
  take(): DecodedBatch[];
  /** What became of all the records so far. */
  readonly counts: Counts;
}

/** Makes a decoder that takes bytes and gives Arrow record batches. */
export function createDecoder(options: DecoderOptions = {}): PushDecoder {
  return new BufferingDecoder(options);
}

interface RecognisedInput {
  readonly format: Format;
  readonly framing: Framing;
  readonly sink: Sink;
  readonly decoder: Decoder;
}

const QUOTE = 34;

/**
 * The bytes to recognise a format from. For text, it drops the last, unfinished row, whose columns are not known yet.
 */
function wholeRows(bytes: Uint8Array): Uint8Array {
  if (bytes.length >= PROBE_BYTES || bytes.some((byte) => byte < 9 || byte === 0x1a)) return bytes;
  const lines = bytes.subarray(0, cutLines({ bytes, start: 0, end: bytes.length, base: 0 }));
  const isInCell = lines.filter((byte) => byte === QUOTE).length % 2 === 1 && lines.length < 4096;
  return isInCell ? lines.subarray(0, lines.lastIndexOf(QUOTE)) : lines;
}

class BufferingDecoder implements PushDecoder {
  private readonly options: DecoderOptions;
  private readonly state: FramingState = {};
  private readonly taken = emptyCounts();
  private input: RecognisedInput | undefined;
  private ended = false;
  /** The bytes that are not yet whole records, and the input offset of the first. */
  private buffer = new Uint8Array(1024);
  private length = 0;
  private base = 0;
  private nextProbe = 0;

  constructor(options: DecoderOptions) {
    if (options.format) formatNamed(options.format);
    checkTimeFormat(options);
    this.options = options;
    // Wait for the whole header, so that a named column is not wrongly reported as missing.
    if ((options.rawColumn ?? options.timeColumn) !== undefined) this.nextProbe = PROBE_BYTES;
  }

  push(bytes: Uint8Array): void {
    if (this.ended) throw new WakelineError('usage', 'This decoder has ended. Make a new one for another input.');
    if (!(bytes instanceof Uint8Array)) throw new WakelineError('usage', 'Push a Buffer or a Uint8Array, not text.');
    if (this.length + bytes.length > this.buffer.length) {
      const larger = new Uint8Array(2 * (this.length + bytes.length));
      larger.set(this.buffer.subarray(0, this.length));
      this.buffer = larger;
    }
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    this.advance();
  }

  end(): void {
    if (this.ended) return;
    this.ended = true;
    this.advance();
    this.input?.decoder.finish();
  }

  take(): DecodedBatch[] {
    if (!this.input) return [];
    const { sink, format } = this.input;
    const taken = sink.batches().map(({ schema, batch }) => ({ table: schema.name, batch: toArrow(schema, batch) }));
    addCounts(this.taken, sink.counts);
    sink.clear();
    // Sort by the format's order of tables. The order in which they got their first rows depends on how the bytes were
    // cut.
    const names = format.tables.map(({ name }) => name);
    return taken.sort((a, b) => names.indexOf(a.table) - names.indexOf(b.table));
  }

  get counts(): Counts {
    const counts = structuredClone(this.taken);
    if (this.input) addCounts(counts, this.input.sink.counts);
    return counts;
  }

  private advance(): void {
    this.input ??= this.start();
    if (!this.input) return;
    const { framing, decoder, sink } = this.input;
    const span = { bytes: this.buffer, start: 0, end: this.length, base: this.base };
    const before = structuredClone(this.state);
    const whole = framing.cut(span, this.state, this.options);
    const end = this.ended ? this.length : whole;
    if (end > 0) framing.read({ ...span, end }, before, decoder, sink, this.options);
    if (this.ended) framing.finish?.(before, sink);
    if (end === 0) return;
    this.buffer.copyWithin(0, end, this.length);
    this.length -= end;
    this.base += end;
  }

  /** Begins reading once the bytes so far show their format and framing. */
  private start(): RecognisedInput | undefined {
    const last = this.ended || this.length >= MAX_RECORD_BYTES;
    if (this.length === 0 || (!last && this.length < this.nextProbe)) return undefined;
    // Past the first few lines, look again only when the bytes have grown by an eighth.
    this.nextProbe = this.length < 4096 ? 0 : this.length * 1.125;
    const bytes = this.buffer.subarray(0, this.length);
    const head = last ? bytes : wholeRows(bytes);
    const found = recognise(head, this.options.format, this.options);
    if (!last && !found?.score) return undefined;
    if (!found)
      throw new WakelineError(
        'input',
        'The bytes are in no format that Wakeline reads. If you know their format, name it with the option `format`.',
      );

    const { format, framing } = found;
    Object.assign(this.state, found.state);
    if (this.options.table) tableNamed(this.options.table, format);
    const sink = new Sink(format.name, this.options);
    sink.input = this.options.input ?? 'memory';
    sink.defaultSource = this.options.source;
    for (const warning of unusedOptions(this.options, [{ format: format.name, framing: framing.name }]))
      sink.warn(warning);
    return {
      format,
      framing: adapted(format, framing, this.options),
      sink,
      decoder: format.decoder(sink, this.options),
    };
  }
}
