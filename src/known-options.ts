/**
 * Lists the options of each public function, so that a misspelt one is noticed. An unknown option gives a warning and
 * not an error, because existing programs may already pass one.
 */
import type { CaptureOptions } from './capture/options.ts';
import type { CompactOptions } from './compact/compaction.ts';
import type { ConvertOptions } from './convert/options.ts';
import type { RemoveOptions } from './convert/rewrite/remove.ts';
import type { InfoOptions } from './dataset/info.ts';
import type { DecoderOptions } from './formats/push-decoder.ts';
import type { PublishOptions } from './publish/options.ts';
import type { RawOptions } from './read/raw/raw.ts';
import type { ReadOptions } from './read/read.ts';
import type { ReadRowsOptions, TableName } from './read/rows.ts';
import type { CheckOptions } from './spark/check.ts';
import type { RepairOptions } from './spark/repair/repair.ts';
import type { RoundtripOptions } from './verify/roundtrip.ts';
import type { VerifyOptions } from './verify/verify.ts';

/** A list of names that compiles only if it has every key of `T`, and no other. */
const namesOf =
  <T>() =>
  <const N extends readonly (keyof T & string)[]>(...names: N & ([keyof T] extends [N[number]] ? unknown : never)) =>
    names as readonly string[];

const WATCH = ['signal', 'onProgress'] as const;
const S3 = ['signRequest'] as const;
const DECODE = [
  'format',
  'source',
  'table',
  'raw',
  'timezone',
  'ignoreChecksums',
  'estimateTimes',
  'receiver',
  'allCars',
] as const;
const RECORDED = ['rawColumn', 'timeColumn', 'timeFormat', 'startTime', 'port'] as const;
const FILTERS = ['from', 'until', 'bbox', 'ids'] as const;
const SHAPE = ['partition', ...FILTERS, 'types', 'dedupe', 'geometry', 'h3'] as const;
const REWRITE = ['rowGroupSize', 'maxFileSize', 'writer', 'verify', 'threads', ...WATCH] as const;
const WRITE = ['output', 'rejects', 'compression', ...REWRITE] as const;
const LIVE = [
  'as',
  'topics',
  'sendRejects',
  'kafkaConfig',
  'publishConfig',
  'group',
  'idleTimeout',
  'subscribe',
  'poll',
  'onEvent',
] as const;
const CAPTURE = ['url', 'roll', 'journal', 'keepJournal', 'compact', 'metrics', 'publish', 'forward'] as const;
const CONVERT = ['inputs', 'overwrite', 'replace', 'exclude', 'strict'] as const;
const PUBLISH = ['inputs', 'to', ...FILTERS, 'types', 'dedupe', 'threads'] as const;

const KNOWN = {
  capture: namesOf<CaptureOptions>()(...S3, ...CAPTURE, ...DECODE, ...SHAPE, ...WRITE, ...LIVE),
  check: namesOf<CheckOptions>()(...S3, 'spark', ...WATCH),
  compact: namesOf<CompactOptions>()(...S3, 'sort', 'sortBy', 'dedupe', ...REWRITE),
  convert: namesOf<ConvertOptions>()(...S3, ...CONVERT, ...DECODE, ...RECORDED, ...SHAPE, ...WRITE),
  createDecoder: namesOf<DecoderOptions>()('input', ...DECODE, ...RECORDED),
  info: namesOf<InfoOptions>()(...S3, 'files', 'signal'),
  publish: namesOf<PublishOptions>()(...S3, ...PUBLISH, ...DECODE, ...RECORDED, ...LIVE, ...WATCH),
  raw: namesOf<RawOptions>()(...S3, 'format', 'input', ...WATCH),
  read: namesOf<ReadOptions>()(...S3, 'table', 'columns', ...FILTERS, ...WATCH),
  readRows: namesOf<ReadRowsOptions<TableName>>()(...S3, 'table', 'columns', ...FILTERS, ...WATCH),
  remove: namesOf<RemoveOptions>()(...S3, 'inputs', 'before', 'missing', 'dryRun', ...REWRITE),
  repair: namesOf<RepairOptions>()('output', 'spark', 'allowLoss', 'overwrite', ...WATCH),
  roundtrip: namesOf<RoundtripOptions>()('compression', 'rowGroupSize', ...WATCH),
  verify: namesOf<VerifyOptions>()(...S3, 'deep', 'schema', ...WATCH),
};

/** Wraps a public function so that it warns of unknown options. `position` is the index of its options argument. */
export function warnOnUnknownOptions<F extends (...args: never[]) => unknown>(
  name: keyof typeof KNOWN,
  position: number,
  call: F,
): F {
  return new Proxy(call, {
    apply(target, self, args: unknown[]) {
      const options = args[position];
      const given = typeof options === 'object' && options !== null ? Object.keys(options) : [];
      for (const option of given.filter((one) => !KNOWN[name].includes(one))) {
        const message = `Wakeline's ${name} has no option ${JSON.stringify(option)}, and ignores it.`;
        process.emitWarning(message, { code: 'WAKELINE_UNKNOWN_OPTION' });
      }
      return Reflect.apply(target, self, args);
    },
  });
}
