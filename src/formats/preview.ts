import type { DecodeOptions, Decoder, Framing, FramingState, Span } from './format.ts';
import { Sink } from './sink.ts';

/** Receives the rejects of a preview, and drops them. They are counted later, when the span is really read. */
let discarded: Sink | undefined;

/** Shows `visit` the bytes that a decoder would get from a span. It writes nothing, and leaves `state` as it is. */
export function preview(
  framing: Framing,
  span: Span,
  state: FramingState,
  options: DecodeOptions,
  visit: Decoder['decode'],
): void {
  discarded ??= new Sink('preview');
  framing.read(span, structuredClone(state), { decode: visit, finish() {} }, discarded, options);
  discarded.clear();
}
