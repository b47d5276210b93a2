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

/** How much is decoded in one step. The same thread reads the feed's socket, so a step must be short. */
const CHUNK_BYTES = 32 * 2 ** 10;

interface DecoderState {
  readonly feedFormat: FeedFormat;
  readonly format: Format;
  readonly sink: Sink;
  readonly decoder: Decoder;
  readonly state: FramingState;
}

/** Decodes a live feed's journal frames into Kafka messages, with the same code that converts a journal to rows. */
export class FrameDecoder {
  readonly counts = emptyCounts();
  private readonly input: string;
  private readonly options: ShapeOptions;
  private readonly form: MessageForm;
  private current: DecoderState | undefined;

  constructor(input: string, options: ShapeOptions, form: MessageForm) {
    this.input = input;
    this.options = options;
    this.form = form;
  }

  *decode({ feedFormat, frames: bytes }: WrittenFrames): Generator<Message[]> {
    if (feedFormat !== this.current?.feedFormat) yield this.finish();
    this.current ??= this.start(feedFormat);
    const { decoder, sink, state } = this.current;
    for (const reader = new FrameReader(bytes); reader.next(); ) {
      const { start } = reader;
      while (reader.end - start < CHUNK_BYTES && reader.next());
      const span = { bytes, start, end: reader.end, base: 0 };
      JOURNAL.read(span, { ...state }, decoder, sink, this.options);
      JOURNAL.cut(span, state, this.options);
      yield this.take(this.current);
    }
  }

  /** Flushes the decoder. Returns messages for the records that it still held, such as unfinished AIS fragments. */
  finish(): Message[] {
    const { current } = this;
    this.current = undefined;
    current?.decoder.finish();
    return current ? this.take(current) : [];
  }

  private start(feedFormat: FeedFormat): DecoderState {
    const { input, options } = this;
    const format = formatNamed(feedFormat.format);
    const sink = new Sink(format.name, { table: options.table });
    const state = { ...feedFormat, input, source: options.source || undefined, offset: 0, inner: '{}' };
    return { feedFormat, format, sink, state, decoder: format.decoder(sink, options) };
  }

  private take({ sink, format }: DecoderState): Message[] {
    const messages = [...messagesOf(sink.batches(), format, this.form)];
    addCounts(this.counts, sink.counts);
    sink.clear();
    return messages;
  }
}
