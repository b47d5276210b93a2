export { type ReadOptions, read } from './dataset/read.ts';
export { type ErrorCode, WakelineError } from './errors.ts';
export type { Counts } from './formats/counts.ts';
export { createDecoder, type DecodedBatch, type DecoderOptions, type PushDecoder } from './formats/push-decoder.ts';
export type { Difference } from './verify/difference.ts';
export type { Fault, FaultKind } from './verify/fault.ts';
export { type RoundtripOptions, roundtrip } from './verify/roundtrip.ts';
export { type Verification, type VerifyOptions, verify } from './verify/verify.ts';
