import type { Schemas } from '../dataset/commit.ts';
import { WakelineError } from '../errors.ts';
import { checkedShape, SHAPE_NAMES } from '../filters/options.ts';
import { Zone } from '../formats/clock.ts';
import { checkTimeFormat } from '../formats/line-time.ts';
import { formatNamed, tableNamed } from '../formats/registry.ts';
import type { S3Options } from '../io/s3-options.ts';
import { COMPRESSIONS, WRITERS } from '../parquet/choices.ts';
import { defaultThreads } from './default-threads.ts';
import type { PartitionKey, ShapeOptions, WriteOptions } from './options.ts';

/** A run's options, validated and with defaults filled in. It must be plain data, because workers get a copy. */
export interface Settings extends S3Options, ShapeOptions, Required<WriteOptions> {
  /**
   * The kind of output. `messages` is for `publish`, which takes the rows of all tables, unencoded and in input order.
   */
  readonly form: 'dataset' | 'file' | 'stream' | 'messages';
  readonly raw: boolean;
  readonly timezone: string;
  readonly partition: readonly PartitionKey[];
  /** The columns that a dataset's existing tables were made with. A new table gets all the columns of this release. */
  readonly schemas?: Schemas;
}

/** The options that may differ between the inputs of one dataset. `DATASET_OPTIONS` must be the same for all. */
export const INPUT_OPTIONS = [
  'source',
  'receiver',
  'startTime',
  'port',
  'rawColumn',
  'timeColumn',
  'timeFormat',
] as const;
const SHAPING = [
  'raw',
  'timezone',
  'partition',
  'table',
  'ignoreChecksums',
  'estimateTimes',
  'allCars',
  'compression',
] as const;
export const DATASET_OPTIONS = [...SHAPING, ...SHAPE_NAMES];

const PARTITION_KEYS: readonly PartitionKey[] = ['day', 'hour', 'kind'];

export function oneOf<T extends string>(flag: string, choices: readonly T[], value: T): T {
  if (choices.includes(value)) return value;
  throw new WakelineError('usage', `${flag} cannot be "${value}". Choose from: ${choices.join(', ')}.`);
}

function positive(flag: string, value: number): number {
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw new WakelineError('usage', `${flag} must be a whole number above 0, not ${value}.`);
}

function pick<T, K extends keyof T>(from: T, names: readonly K[]): Pick<T, K> {
  return Object.fromEntries(names.map((name) => [name, from[name]])) as Pick<T, K>;
}

export function settingsOf(options: ShapeOptions & WriteOptions, form: Settings['form']): Settings {
  const keys = (options.partition ?? []).map((key) => oneOf('--partition', PARTITION_KEYS, key));
  const partition = PARTITION_KEYS.filter((key) => keys.includes(key) || (key === 'day' && keys.includes('hour')));
  if (form !== 'dataset' && partition.length > 0) {
    throw new WakelineError('usage', '--partition needs a dataset. Give a folder as the output.');
  }
  const format = options.format === undefined ? undefined : formatNamed(options.format);
  if (options.table !== undefined) tableNamed(options.table, format);
  new Zone(options.timezone);
  checkTimeFormat(options);
  return {
    ...pick(options, [...INPUT_OPTIONS, ...SHAPING, 'format']),
    ...checkedShape(options, format),
    form,
    partition,
    raw: options.raw !== false,
    timezone: options.timezone ?? 'UTC',
    source: options.source || undefined,
    ignoreChecksums: options.ignoreChecksums || undefined,
    estimateTimes: options.estimateTimes || undefined,
    allCars: options.allCars || undefined,
    compression: oneOf('--compression', COMPRESSIONS, options.compression ?? 'snappy'),
    writer: oneOf('--writer', WRITERS, options.writer ?? 'direct'),
    verify: oneOf('--verify', ['first', 'deep'], options.verify ?? 'first'),
    rowGroupSize: positive('--row-group-size', options.rowGroupSize ?? 2 ** 20),
    maxFileSize: form === 'dataset' ? positive('--max-file-size', options.maxFileSize ?? 512e6) : Infinity,
    threads: positive('--threads', options.threads ?? defaultThreads()),
  };
}
