/** The type that takes the place of each one that Spark refuses or misreads, and how a value gets there. */
import * as arrow from 'apache-arrow';
import { INT128 } from '../../parquet/wide-integers.ts';
import type { Cell } from '../../verify/cells.ts';
import type { ColumnAtPath } from '../column.ts';
import { hasTrait, isRefused, type RuleName } from '../rules.ts';
import type { Versions } from '../versions.ts';
import * as text from './text.ts';

const { DataType, TimeUnit } = arrow;

/** Called for a value that the new type cannot hold exactly. `example` gives that value as text. */
export type ReportLoss = (example: () => string) => void;

export interface TypeFix {
  readonly to: arrow.DataType;
  /** Never given a null. */
  readonly convert: (cell: Cell, reportLoss: ReportLoss) => Cell;
}

const NANOS_A_DAY = 86_400_000_000_000n;
const JULIAN_DAY_OF_1970 = 2_440_588n;

const WIDER: Readonly<Record<number, arrow.DataType>> = {
  8: new arrow.Int16(),
  16: new arrow.Int32(),
  32: new arrow.Int64(),
  64: new arrow.Decimal(0, 20, 128),
};

const retyped = (to: arrow.DataType): TypeFix => ({ to, convert: (cell) => cell });

const asText = (convert: (cell: Cell) => Cell): TypeFix => ({ to: new arrow.Utf8(), convert });

const integer = (cell: Cell) => BigInt(cell as bigint | number);

const bytesOf = (cell: Cell) => Buffer.from(`${cell}`, 'latin1');

/** Spark counts microseconds in 64 bits. */
function inRange(microseconds: bigint): bigint {
  if (BigInt.asIntN(64, microseconds) === microseconds) return microseconds;
  throw new Error(`${microseconds / 1_000_000n} seconds after 1970 is outside the range of Spark's timestamps`);
}

function microseconds(zone: string | null | undefined, nanosecondsOf: (cell: Cell) => bigint): TypeFix {
  return {
    to: new arrow.TimestampMicrosecond(zone),
    convert(cell, reportLoss) {
      const nanoseconds = nanosecondsOf(cell);
      if (nanoseconds % 1000n !== 0n) reportLoss(() => text.instantText(nanoseconds));
      return inRange(text.floorDivide(nanoseconds, 1000n));
    },
  };
}

/** Nanoseconds of the day, and then a Julian day. */
function int96(cell: Cell): bigint {
  const bytes = bytesOf(cell);
  return (BigInt(bytes.readInt32LE(8)) - JULIAN_DAY_OF_1970) * NANOS_A_DAY + bytes.readBigInt64LE(0);
}

/** Parquet has months, days and milliseconds. Arrow has months, or days and milliseconds, or both with nanoseconds. */
function interval(cell: Cell): string {
  if (typeof cell === 'string') {
    const [months, days, milliseconds] = [0, 4, 8].map((at) => bytesOf(cell).readUInt32LE(at));
    return text.intervalText(months, days, BigInt(milliseconds) * 1_000_000n);
  }
  const words = [cell].flat().map(Number);
  if (words.length === 1) return text.intervalText(words[0], 0, 0n);
  if (words.length === 2) return text.intervalText(0, words[0], BigInt(words[1]) * 1_000_000n);
  return text.intervalText(words[0], words[1], (BigInt(words[3]) << 32n) + BigInt(words[2] >>> 0));
}

const isAddress = (type: arrow.DataType) => DataType.isFixedSizeBinary(type) && type.byteWidth === 16;

function subnet({ children }: arrow.DataType): TypeFix | undefined {
  const [address, length] = [isAddress, DataType.isInt].map((is) => children.findIndex(({ type }) => is(type)));
  if (children.length !== 2 || address < 0 || length < 0) return undefined;
  return asText((cell) => {
    const parts = cell as Cell[];
    if (parts[address] === null && parts[length] === null) return null;
    if (parts.includes(null)) throw new Error('a subnet has only one of an address and a length');
    return text.subnetText(`${parts[address]}`, Number(parts[length]));
  });
}

/**
 * The fix for each rule of `rules.ts` that has one. Its first argument is the Arrow type that the column was decoded
 * as.
 */
const TYPE_FIXES: Partial<Record<RuleName, (type: arrow.DataType, column: ColumnAtPath) => TypeFix | undefined>> = {
  unsigned: (_, { bits = 64 }) => retyped(WIDER[bits]),
  float16: () => retyped(new arrow.Float32()),
  'wide-decimal': (_, { scale = 0 }) => asText((cell) => text.decimalText(integer(cell), scale)),
  // Spark takes every INT96 for an instant.
  int96: () => microseconds('UTC', int96),
  interval: () => asText(interval),
  address: (type) => (isAddress(type) ? asText((cell) => text.addressText(`${cell}`)) : undefined),
  subnet,
  // It has up to 39 digits, one more than Spark's decimals.
  int128: (_, { extension }) => asText((cell) => text.int128Text(`${cell}`, extension === INT128)),
  uuid: () => asText((cell) => text.uuidText(`${cell}`)),
  geometry: () => retyped(new arrow.Binary()),
};

/**
 * The fix for a time, date or timestamp in a unit that Spark lacks. It goes by the decoded Arrow type and not by a
 * rule, because some writers store these as bare integers.
 */
function timeUnitFixFor(type: arrow.DataType): TypeFix | undefined {
  if (DataType.isTime(type)) return asText((cell) => text.timeText(integer(cell), 3 * type.unit));
  if (DataType.isTimestamp(type) && type.unit === TimeUnit.SECOND) {
    const to = new arrow.TimestampMillisecond(type.timezone);
    return { to, convert: (cell) => inRange(integer(cell) * 1_000_000n) / 1000n };
  }
  if (DataType.isTimestamp(type) && type.unit === TimeUnit.NANOSECOND) return microseconds(type.timezone, integer);
  if (!DataType.isDate(type) || type.unit === arrow.DateUnit.DAY) return undefined;
  return {
    to: new arrow.DateDay(),
    convert(cell, reportLoss) {
      const nanoseconds = inRange(integer(cell) * 1000n) * 1000n;
      if (nanoseconds % NANOS_A_DAY !== 0n) reportLoss(() => text.instantText(nanoseconds));
      return Number(text.floorDivide(nanoseconds, NANOS_A_DAY));
    },
  };
}

/** The fix for a column that was decoded as `type`, or undefined if these versions of Spark need none. */
export function typeFixFor(column: ColumnAtPath, type: arrow.DataType, versions: Versions): TypeFix | undefined {
  // parquet-wasm stores a decimal of one digit in an INT64, which Spark 3.1 cannot decode.
  if (
    DataType.isDecimal(type) &&
    type.precision === 1 &&
    versions.includes('3.1') &&
    !hasTrait(column, 'wide-decimal')
  ) {
    return retyped(new arrow.Decimal(type.scale, 2, 128));
  }
  const rule = (Object.keys(TYPE_FIXES) as RuleName[]).find((name) => hasTrait(column, name));
  const fix = (rule && TYPE_FIXES[rule]?.(type, column)) ?? timeUnitFixFor(type);
  return fix ?? (isRefused(column, 'fixed-binary', versions) ? retyped(new arrow.Binary()) : undefined);
}
