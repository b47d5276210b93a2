/**
 * What Spark does with each trait of a column, with default settings. Measured on 3.1.3, 3.2.3, 3.5.5 and 4.1.2;
 * the integration tests hold it against the real thing.
 */
import type { CompressionCodec } from 'hyparquet';
import { INT128, UINT128 } from '../parquet/wide-integers.ts';
import { type Column, type ColumnAtPath, type Type, walk } from './column.ts';
import { error, type Observation, type Outcome, warning } from './finding.ts';
import { since, upTo, type Versions } from './versions.ts';

/** What a rule may ask about the rest of the file. */
interface File {
  /** The file has a nested column. Spark 3.1 and 3.2 then use their row-by-row reader, which knows more encodings. */
  readonly hasNesting: boolean;
  /** The footer names the Spark that wrote it, and so the calendar. */
  readonly namesCalendar: boolean;
}

interface Rule {
  readonly has: (column: ColumnAtPath, file: File) => boolean | undefined;
  readonly spark: (column: ColumnAtPath, file: File) => Outcome[];
  readonly remedy: string;
}

export const SPARK_VERSION_KEY = 'org.apache.spark.version';

export const ILLEGAL_IN_NAME = /[ ,;{}()\n\t=]/;

export const MAX_PRECISION = 38;

/**
 * Before these dates, Spark 2's calendar differs from the proleptic Gregorian one: 1582-10-15 for dates, in days, and
 * 1900-01-01 for timestamps, in each unit.
 */
const FIRST_SAFE_DATE: Readonly<Record<string, number>> = { day: -141_427, ms: -2_208_988_800e3, us: -2_208_988_800e6 };

export const firstSafeDate = ({ kind, unit = '' }: Type): number | undefined =>
  kind === 'date' ? FIRST_SAFE_DATE.day : kind === 'timestamp' ? FIRST_SAFE_DATE[unit] : undefined;

/**
 * The versions that refuse such old dates unless the file names its calendar. Spark 4 accepts them all, and 3.5 accepts
 * timestamps that have no zone.
 */
export const versionsRefusingOldDates = ({ local }: Type): Versions => upTo(local ? '3.2' : '3.5');

const WIDENED: Readonly<Record<string, string>> = { 8: 'smallint', 16: 'int', 32: 'bigint', 64: 'decimal(20,0)' };

const repair = (does: string) => `"wakeline repair" ${does}.`;

const refused = ({ typeName }: Column, versions?: Versions) => error(`refuses ${typeName}`, versions);

const isExtension = (column: Column, ...names: string[]) => names.includes(column.extension ?? '');

const codec = (name: CompressionCodec, versions?: Versions, why = ''): Rule => ({
  has: ({ storage }) => storage?.codecs.has(name),
  spark: () => [error(`cannot decompress ${name.toLowerCase()}${why}`, versions)],
  remedy: repair('compresses it with snappy'),
});

const undecodable = (encoding: string, versions: Versions, byRow: boolean): Outcome =>
  byRow
    ? warning(`decodes ${encoding} only in a query that also reads a nested column`, versions)
    : error(`cannot decode ${encoding}`, versions);

function noSuchType({ kind, typeName, malformed }: Column): Outcome[] {
  if (kind === 'union' || malformed) return [error(`has no type for ${typeName}`)];
  if (kind === 'unknown') {
    return [
      warning(`reads ${typeName} as its bare storage`, ['3.1']),
      error(`has no type for ${typeName}`, since('3.2')),
    ];
  }
  return [
    warning('finds no values in a struct with no fields', upTo('3.5')),
    error('refuses a struct with no fields', ['4.1']),
  ];
}

/** Spark holds a decimal of up to 9 digits in an int, and of up to 18 in a long, and expects the file to fit that. */
const isOddDecimal = ({ kind, precision = 0, storage }: Column) =>
  kind === 'decimal' &&
  ((storage?.physical === 'BYTE_ARRAY' && precision <= 18) || (storage?.physical === 'INT64' && precision <= 9));

function oddDecimal({ typeName, storage, parents }: ColumnAtPath, { hasNesting }: File): Outcome[] {
  const layout = `${typeName} stored as ${storage?.physical}`;
  const isFlat = parents.length === 0;
  if (storage?.physical === 'INT64') return [undecodable(layout, isFlat ? ['3.1'] : [], hasNesting)];
  if (!hasNesting) return [error(`cannot decode ${layout}`)];
  return [undecodable(layout, isFlat ? upTo('3.2') : [], true), undecodable(layout, since('3.5'), false)];
}

const deltaOf = ({ storage }: Column) => [...(storage?.encodings ?? [])].find((name) => name.startsWith('DELTA_'));

const RULES = {
  unsigned: {
    has: ({ kind }) => kind === 'uint',
    spark: (c) => [refused(c, ['3.1']), warning(`reads ${c.typeName} as ${WIDENED[c.bits ?? 64]}`, since('3.2'))],
    remedy: repair('widens it to a signed type'),
  },
  float16: {
    has: ({ kind, bits }) => kind === 'float' && bits === 16,
    spark: (c) => [refused(c)],
    remedy: repair('widens it to float32'),
  },
  'wide-decimal': {
    has: ({ kind, precision = 0, scale = 0 }) =>
      kind === 'decimal' && (precision > MAX_PRECISION || scale < 0 || scale > precision),
    spark: (c) => [error(`refuses ${c.typeName}: it has at most ${MAX_PRECISION} digits, and a scale within them`)],
    remedy: repair('writes it as text, with every digit'),
  },
  'decimal-layout': {
    has: isOddDecimal,
    spark: oddDecimal,
    remedy: repair('stores it as an integer of the width that Spark expects'),
  },
  'new-annotation': {
    has: ({ kind, converted, local, unit }) =>
      converted === false &&
      (['string', 'date', 'decimal', 'list', 'map'].includes(kind) ||
        (kind === 'timestamp' && !local && unit !== 'ns')),
    spark: ({ typeName, storage }) => [
      storage?.physical === 'FIXED_LEN_BYTE_ARRAY'
        ? error(`refuses ${typeName} that has only the newer annotation`, ['3.1'])
        : warning(`reads ${typeName} that has only the newer annotation as its bare storage`, ['3.1']),
    ],
    remedy: repair('writes both annotations'),
  },
  'far-timestamp': {
    has: ({ kind, unit, storage }) =>
      kind === 'timestamp' && unit === 'ms' && (storage?.maxMagnitude ?? 0) > 2 ** 63 / 1000,
    spark: () => [error('refuses a timestamp over about 292,000 years from 1970')],
    remedy: 'Write it again with null in place of such values, or with the right unit.',
  },
  nanoseconds: {
    has: ({ kind, unit }) => kind === 'timestamp' && unit === 'ns',
    spark: (c) => [warning(`reads ${c.typeName} as a bare bigint`, ['3.1']), refused(c, since('3.2'))],
    remedy: repair('writes it in microseconds'),
  },
  'local-timestamp': {
    has: ({ kind, local, unit }) => kind === 'timestamp' && local && unit !== 'ns',
    spark: () => [warning('takes a timestamp with no zone for UTC, and shifts it to the session zone', upTo('3.2'))],
    remedy: 'Set spark.sql.session.timeZone to UTC.',
  },
  int96: {
    has: ({ kind }) => kind === 'int96',
    spark: (_, { namesCalendar }) => [
      warning('cuts an INT96 timestamp to microseconds'),
      warning('refuses an INT96 timestamp before 1900, which a footer cannot show', namesCalendar ? [] : upTo('3.5')),
    ],
    remedy: repair('reads every value, and writes an ordinary timestamp'),
  },
  'time-of-day': {
    has: ({ kind }) => kind === 'time',
    spark: (c) =>
      c.converted
        ? [refused(c)]
        : [warning(`reads ${c.typeName} as a bare integer`, ['3.1']), refused(c, since('3.2'))],
    remedy: repair('writes it as text, such as 12:34:56.789'),
  },
  'bare-integer': {
    has: ({ arrowTypeName }) => arrowTypeName !== undefined,
    spark: ({ arrowTypeName }) => [warning(`reads ${arrowTypeName} as a bare integer`)],
    remedy: 'Apply the unit in the query. The count itself is kept.',
  },
  interval: {
    has: ({ kind }) => kind === 'interval',
    spark: () => [error('refuses an interval')],
    remedy: repair('writes it as ISO 8601 text, such as P1M2DT3.5S'),
  },
  'old-date': {
    has: (c, { namesCalendar }) => !namesCalendar && (c.storage?.least ?? 0) < (firstSafeDate(c) ?? -Infinity),
    spark: (c) => [
      error(
        `refuses ${c.kind === 'date' ? 'a date before 1582-10-15' : 'a timestamp before 1900'}`,
        versionsRefusingOldDates(c),
      ),
    ],
    remedy: repair('names the calendar in the footer, and keeps the values'),
  },
  'unknown-range': {
    has: (c, { namesCalendar }) => !namesCalendar && firstSafeDate(c) !== undefined && c.storage?.bounded === false,
    spark: (c) => [
      warning('refuses very old dates, and there are no statistics to rule them out', versionsRefusingOldDates(c)),
    ],
    remedy: repair('reads every value, and names the calendar if it must'),
  },
  address: {
    has: (c) => c.kind === 'fixed' && isExtension(c, 'tenzir.ip', 'vast.address'),
    spark: (c) => [warning(`reads ${c.extension} as bare bytes`, since('3.5'))],
    remedy: repair('writes it as text, such as 10.0.0.1'),
  },
  subnet: {
    has: (c) => c.kind === 'struct' && isExtension(c, 'tenzir.subnet', 'vast.subnet'),
    spark: (c) => [warning(`reads ${c.extension} as a struct, with 96 added to an IPv4 length`, since('3.5'))],
    remedy: repair('writes it as text, such as 10.0.0.0/8'),
  },
  int128: {
    has: (c) => c.kind === 'fixed' && isExtension(c, INT128, UINT128),
    spark: (c) => [warning(`reads ${c.extension} as bare bytes`, since('3.5'))],
    remedy: repair('writes it as text, with every digit'),
  },
  uuid: {
    has: ({ kind }) => kind === 'uuid',
    spark: (c) => [refused(c)],
    remedy: repair('writes it as text'),
  },
  'fixed-binary': {
    has: ({ kind }) => kind === 'fixed',
    spark: (c) => [refused(c, upTo('3.2'))],
    remedy: repair('writes it as binary, or as text if it is an address'),
  },
  'plain-string': {
    has: (c) => c.kind === 'json' || (c.kind === 'string' && c.extension !== undefined),
    spark: (c) => [warning(`reads ${c.extension ?? c.typeName} as a plain string`)],
    remedy: 'None is needed: the text is kept.',
  },
  'null-type': {
    has: ({ kind }) => kind === 'null',
    spark: () => [warning('reads the null type as int')],
    remedy: 'Give the column its real type when you write it.',
  },
  geometry: {
    has: ({ kind }) => kind === 'geometry',
    spark: (c) => [warning(`reads ${c.typeName} as binary`, ['3.1']), refused(c, since('3.2'))],
    remedy: repair('writes it as binary, which holds the same WKB'),
  },
  variant: {
    has: ({ kind }) => kind === 'variant',
    spark: (c) => [warning('reads a variant as a struct of its encoded parts', ['3.1']), refused(c, ['3.2', '3.5'])],
    remedy: 'Use Spark 4, or write the column as JSON text.',
  },
  'no-such-type': {
    has: ({ kind, children }) => kind === 'union' || kind === 'unknown' || (kind === 'struct' && !children.length),
    spark: noSuchType,
    remedy: 'Leave the column out, or write it with another type.',
  },

  'name-characters': {
    has: ({ name, parents }) => ILLEGAL_IN_NAME.test(name) && parents.every(({ kind }) => kind === 'struct'),
    spark: ({ parents }) => [
      error('refuses a name with a space, tab, newline or any of ,;{}()=', parents.length ? ['3.2'] : upTo('3.2')),
    ],
    remedy: repair('puts an underscore in their place'),
  },
  'name-twice': {
    has: ({ sameNameAs }) => sameNameAs !== undefined,
    spark: ({ sameNameAs }) => [error(`ignores case, and refuses a second column named "${sameNameAs}"`)],
    remedy: repair('adds a number to the second name'),
  },
  'name-dot': {
    has: ({ name }) => name.includes('.'),
    spark: () => [warning('takes a dot in a name for a step into a struct')],
    remedy: 'Put the name in backticks in queries.',
  },

  zstd: codec('ZSTD', ['3.1'], ' without the native Hadoop library'),
  lz4: codec('LZ4', ['3.1'], ' without the native Hadoop library'),
  'lz4-raw': codec('LZ4_RAW', upTo('3.2')),
  brotli: codec('BROTLI'),
  lzo: { ...codec('LZO'), remedy: 'Write it again with snappy, from a program that has the LZO codec.' },

  delta: {
    has: (c) => deltaOf(c) !== undefined && c.parents.length === 0,
    spark: (c, { hasNesting }) => [undecodable(`${deltaOf(c)}`, upTo('3.2'), hasNesting)],
    remedy: repair('encodes it plainly'),
  },
  'rle-boolean': {
    has: ({ kind, storage, parents }) => kind === 'bool' && storage?.encodings.has('RLE') && parents.length === 0,
    spark: (_, { hasNesting }) => [undecodable('RLE booleans', upTo('3.2'), hasNesting)],
    remedy: repair('encodes it plainly'),
  },
  'byte-stream-split': {
    has: ({ storage }) => storage?.encodings.has('BYTE_STREAM_SPLIT'),
    spark: ({ kind, storage }, { hasNesting }) =>
      // The row reader of 3.2 has this encoding for floats, but miscounts a page with nulls.
      hasNesting && kind === 'float' && !storage?.hasNulls
        ? [
            undecodable('BYTE_STREAM_SPLIT', ['3.1', '3.5', '4.1'], false),
            undecodable('BYTE_STREAM_SPLIT', ['3.2'], true),
          ]
        : [error('cannot decode BYTE_STREAM_SPLIT')],
    remedy: repair('encodes it plainly'),
  },
  alp: {
    has: ({ storage }) => storage?.encodings.has('ALP'),
    spark: () => [error('cannot decode ALP')],
    remedy: 'Write it again with another encoding.',
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

const BY_NAME: Readonly<Record<RuleName, Rule>> = RULES;

/** The worst case, used when a column is checked without its file: no nested column, and no calendar named. */
const ANY_FILE: File = { hasNesting: false, namesCalendar: false };

export const hasTrait = (column: ColumnAtPath, rule: RuleName): boolean => BY_NAME[rule].has(column, ANY_FILE) ?? false;

/** Whether one of these versions refuses a column for this trait. */
export const isRefused = (column: ColumnAtPath, rule: RuleName, versions: Versions): boolean =>
  hasTrait(column, rule) &&
  BY_NAME[rule]
    .spark(column, ANY_FILE)
    .some((one) => one.severity === 'error' && one.versions.some((version) => versions.includes(version)));

/** What the rules say of a file with these columns and footer keys. */
export function* checkColumns(columns: readonly Column[], keys?: ReadonlyMap<string, string>): Generator<Observation> {
  const file = {
    hasNesting: columns.some(({ children }) => children.length > 0),
    namesCalendar: keys?.has(SPARK_VERSION_KEY) ?? false,
  };
  const rules = Object.entries(BY_NAME);
  for (const column of walk(columns)) {
    for (const [rule, { has, spark, remedy }] of rules) {
      if (has(column, file)) yield* spark(column, file).map((one) => ({ ...one, rule, remedy, column: column.path }));
    }
  }
}
