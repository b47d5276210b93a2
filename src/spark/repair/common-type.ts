/** The type that holds the values of several flat types, and how a value gets there exactly. */
import * as arrow from 'apache-arrow';
import type { Cell } from '../../verify/cells.ts';
import { MAX_PRECISION } from '../rules.ts';

const { DataType, Precision } = arrow;
type Type = arrow.DataType;

/** The decimal digits of the largest integer of so many bits. */
const DIGITS: Readonly<Record<number, number>> = { 8: 3, 16: 5, 32: 10, 64: 19 };

const isText = (type: Type) => DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isUtf8View(type);

const BYTES = [isText, DataType.isBinary, DataType.isLargeBinary, DataType.isBinaryView, DataType.isFixedSizeBinary];

const scaleOf = (type: Type) => (DataType.isDecimal(type) ? type.scale : 0);

const unitOf = (type: Type) => (DataType.isTimestamp(type) || DataType.isDuration(type) ? type.unit : 0);

/** Only types of one family have a common type. */
export function familyOf(type: Type): string {
  if (DataType.isInt(type) || DataType.isFloat(type) || DataType.isDecimal(type)) return 'number';
  if (BYTES.some((is) => is(type))) return 'bytes';
  // A timestamp with no zone cannot be converted to one with a zone, so the two are different families.
  if (DataType.isTimestamp(type)) return type.timezone ? 'instant' : 'local time';
  if (DataType.isList(type) || DataType.isLargeList(type) || DataType.isFixedSizeList(type)) return 'list';
  return DataType.isDuration(type) ? 'duration' : arrow.Type[type.typeId];
}

function commonNumber(types: readonly Type[]): Type {
  if (types.some(DataType.isFloat)) {
    const fitsSingle = (type: Type) =>
      DataType.isFloat(type) ? type.precision !== Precision.DOUBLE : DataType.isInt(type) && type.bitWidth <= 16;
    return types.every(fitsSingle) ? new arrow.Float32() : new arrow.Float64();
  }
  if (types.every(DataType.isInt)) return types.reduce((a, b) => (b.bitWidth > a.bitWidth ? b : a));
  const wholeDigits = (type: Type) =>
    DataType.isDecimal(type) ? type.precision - type.scale : DIGITS[(type as arrow.Int).bitWidth];
  const scale = Math.max(...types.map(scaleOf));
  return new arrow.Decimal(scale, Math.min(MAX_PRECISION, Math.max(...types.map(wholeDigits)) + scale), 128);
}

/** `types` are of one family, and are already ones that Spark reads. */
export function commonType(types: readonly Type[]): Type {
  const [first] = types;
  const unit = Math.max(...types.map(unitOf));
  if (familyOf(first) === 'number') return commonNumber(types);
  if (familyOf(first) === 'bytes') return types.every(isText) ? new arrow.Utf8() : new arrow.Binary();
  if (DataType.isDuration(first)) return new arrow.Duration(unit);
  if (!DataType.isTimestamp(first)) return first;
  const isOneZone = types.every((type) => (type as arrow.Timestamp).timezone === first.timezone);
  return new arrow.Timestamp(unit, isOneZone || !first.timezone ? first.timezone : 'UTC');
}

/** Gives a value of `from` as one of `to`, or undefined if that cannot hold it exactly. */
export function converter(from: Type, to: Type): (cell: Cell) => Cell | undefined {
  if (familyOf(from) !== familyOf(to)) return () => undefined;
  const integer = (cell: Cell) => BigInt(cell as bigint | number);
  if (DataType.isFloat(to) && !DataType.isFloat(from)) {
    // A decimal is n / 10^scale, and a float is an integer over a power of two. So the conversion is exact only if
    // 5^scale divides n, and the quotient fits in a double.
    const [fives, twos] = [5n ** BigInt(scaleOf(from)), 2 ** scaleOf(from)];
    return (cell) => {
      const rounded = Number(integer(cell) / fives);
      return BigInt(rounded) * fives === integer(cell) ? rounded / twos : undefined;
    };
  }
  if (!DataType.isDecimal(to) && unitOf(to) === unitOf(from)) return (cell) => cell;
  const factor = 10n ** BigInt(scaleOf(to) - scaleOf(from) + 3 * (unitOf(to) - unitOf(from)));
  const limit = DataType.isDecimal(to) ? 10n ** BigInt(to.precision) : 2n ** 63n;
  return (cell) => {
    const scaled = integer(cell) * factor;
    return -limit < scaled && scaled < limit ? scaled : undefined;
  };
}
