export { type ErrorCode, WakelineError } from './errors.ts';
export type { Counts } from './formats/counts.ts';
export { createDecoder, type DecodedBatch, type DecoderOptions, type PushDecoder } from './formats/push-decoder.ts';
