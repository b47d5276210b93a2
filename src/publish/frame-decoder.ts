import type { ShapeOptions } from '../convert/options.ts';
import { addCounts, emptyCounts } from '../formats/counts.ts';
import type { Decoder, Format, FramingState } from '../formats/format.ts';
import { formatNamed } from '../formats/registry.ts';
import { Sink } from '../formats/sink.ts';
import { FrameReader } from '../journal/frames.ts';
import { JOURNAL } from '../journal/framing.ts';
import type { FeedFormat } from '../journal/header.ts';
import type { WrittenFrames } from '../journal/writer.ts';
import { type Message, type MessageForm, messagesOf } from './messages.ts';

/** Decoded at a time. The feed's socket is served by the same thread, and must not wait long. */
const PIECE_BYTES = 32 * 2 ** 10;

interface Reading {
  readonly feedFormat: FeedFormat;
  readonly format: Format;
  readonly sink: Sink;
  readonly decoder: Decoder;
  readonly state: FramingState;
}

/** Turns a live feed's frames into messages, as converting its journal turns them into rows. */
export class FrameDecoder {
  readonly counts = emptyCounts();
  private readonly input: string;
  private readonly options: ShapeOptions;
  private readonly form: MessageForm;
  private reading: Reading | undefined;

  constructor(input: string, options: ShapeOptions, form: MessageForm) {
    this.input = input;
    this.options = options;
    this.form = form;
  }

  *decode({ feedFormat, frames: bytes }: WrittenFrames): Generator<Message[]> {
    if (feedFormat !== this.reading?.feedFormat) yield this.finish();
    this.reading ??= this.start(feedFormat);
    const { decoder, sink, state } = this.reading;
    for (const reader = new FrameReader(bytes); reader.next(); ) {
      const { start } = reader;
      while (reader.end - start < PIECE_BYTES && reader.next());
      const span = { bytes, start, end: reader.end, base: 0 };
      JOURNAL.read(span, { ...state }, decoder, sink, this.options);
      JOURNAL.cut(span, state, this.options);
      yield this.take(this.reading);
    }
  }

  /** The messages of the records that were still waiting for others. */
  finish(): Message[] {
    const { reading } = this;
    this.reading = undefined;
    reading?.decoder.finish();
    return reading ? this.take(reading) : [];
  }

  private start(feedFormat: FeedFormat): Reading {
    const { input, options } = this;
    const format = formatNamed(feedFormat.format);
    const sink = new Sink(format.name, { table: options.table });
    const state = { ...feedFormat, input, source: options.source || undefined, offset: 0, inner: '{}' };
    return { feedFormat, format, sink, state, decoder: format.decoder(sink, options) };
  }

  private take({ sink, format }: Reading): Message[] {
    const messages = [...messagesOf(sink.batches(), format, this.form)];
    addCounts(this.counts, sink.counts);
    sink.clear();
    return messages;
  }
}
