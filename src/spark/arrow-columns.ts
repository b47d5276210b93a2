/** The columns that an Arrow schema has once it is written as Parquet. */
import { DataType, type Field, Precision } from 'apache-arrow';
import { EXTENSION_NAME, spellType, TIME_UNITS } from '../tables/type-spelling.ts';
import type { Column, Kind, Type } from './column.ts';

export const UUID_EXTENSION = 'arrow.uuid';

const FLOAT_BITS = { [Precision.HALF]: 16, [Precision.SINGLE]: 32, [Precision.DOUBLE]: 64 };

const KINDS: readonly [Kind, ...((type: DataType) => boolean)[]][] = [
  ['null', DataType.isNull],
  ['bool', DataType.isBool],
  ['string', DataType.isUtf8, DataType.isLargeUtf8, DataType.isUtf8View],
  ['binary', DataType.isBinary, DataType.isLargeBinary, DataType.isBinaryView],
  ['fixed', DataType.isFixedSizeBinary],
  ['date', DataType.isDate],
  ['interval', DataType.isInterval],
  ['struct', DataType.isStruct],
  ['list', DataType.isList, DataType.isLargeList, DataType.isFixedSizeList],
  ['map', DataType.isMap],
  ['union', DataType.isUnion],
];

function traitsOf(type: DataType, extension: string | undefined): Omit<Type, 'typeName'> {
  if (DataType.isInt(type)) return { kind: type.isSigned ? 'int' : 'uint', bits: type.bitWidth };
  if (DataType.isFloat(type)) return { kind: 'float', bits: FLOAT_BITS[type.precision] };
  if (DataType.isDecimal(type)) return { kind: 'decimal', precision: type.precision, scale: type.scale };
  if (DataType.isTimestamp(type)) return { kind: 'timestamp', unit: TIME_UNITS[type.unit], local: !type.timezone };
  if (DataType.isTime(type)) return { kind: 'time', unit: TIME_UNITS[type.unit] };
  if (DataType.isDuration(type)) return { kind: 'int', bits: 64, arrowTypeName: spellType(type) };
  if (DataType.isFixedSizeBinary(type) && type.byteWidth === 16 && extension === UUID_EXTENSION)
    return { kind: 'uuid' };
  const [kind = 'unknown'] = KINDS.find(([, ...tests]) => tests.some((is) => is(type))) ?? [];
  return { kind: kind === 'string' && extension === 'arrow.json' ? 'json' : kind };
}

/** The type of a field's values: a dictionary is only a way to store them. */
export const valueType = ({ type }: Field): DataType => (DataType.isDictionary(type) ? type.dictionary : type);

function membersOf(type: DataType, kind: Kind): Column[] {
  if (kind === 'list') return [arrowColumn(type.children[0], 'element')];
  if (kind === 'map') return ['key', 'value'].map((name, i) => arrowColumn(type.children[0].type.children[i], name));
  return type.children?.map((child) => arrowColumn(child)) ?? [];
}

export function arrowColumn(field: Field, name = field.name): Column {
  const [type, extension] = [valueType(field), field.metadata.get(EXTENSION_NAME)];
  const traits = traitsOf(type, extension);
  const typeName = traits.kind === 'uuid' || traits.kind === 'json' ? traits.kind : spellType(type);
  return { ...traits, name, typeName, extension, children: membersOf(type, traits.kind) };
}
