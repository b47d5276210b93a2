/** The options of the library's functions. Another name costs a warning, since a program may already pass it. */
import type * as Library from './index.ts';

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
  capture: namesOf<Library.CaptureOptions>()(...S3, ...CAPTURE, ...DECODE, ...SHAPE, ...WRITE, ...LIVE),
  check: namesOf<Library.CheckOptions>()(...S3, 'spark', ...WATCH),
  compact: namesOf<Library.CompactOptions>()(...S3, 'sort', 'sortBy', 'dedupe', ...REWRITE),
  convert: namesOf<Library.ConvertOptions>()(...S3, ...CONVERT, ...DECODE, ...RECORDED, ...SHAPE, ...WRITE),
  createDecoder: namesOf<Library.DecoderOptions>()('input', ...DECODE, ...RECORDED),
  info: namesOf<Library.InfoOptions>()(...S3, 'files', 'signal'),
  publish: namesOf<Library.PublishOptions>()(...S3, ...PUBLISH, ...DECODE, ...RECORDED, ...LIVE, ...WATCH),
  raw: namesOf<Library.RawOptions>()(...S3, 'format', 'input', ...WATCH),
  read: namesOf<Library.ReadOptions>()(...S3, 'table', 'columns', ...FILTERS, ...WATCH),
  readRows: namesOf<Library.ReadRowsOptions<Library.TableName>>()(...S3, 'table', 'columns', ...FILTERS, ...WATCH),
  remove: namesOf<Library.RemoveOptions>()(...S3, 'inputs', 'before', 'missing', 'dryRun', ...REWRITE),
  repair: namesOf<Library.RepairOptions>()('output', 'spark', 'allowLoss', 'overwrite', ...WATCH),
  roundtrip: namesOf<Library.RoundtripOptions>()('compression', 'rowGroupSize', ...WATCH),
  verify: namesOf<Library.VerifyOptions>()(...S3, 'deep', 'schema', ...WATCH),
};

/** Wraps a function whose options are the argument at `position`. */
export function warningOfUnknownOptions<F extends (...args: never[]) => unknown>(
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
