/** How types are spelt in `schemas/` and in messages: as pyarrow prints them, with a shorter dictionary. */
import * as arrow from 'apache-arrow';

const { DataType } = arrow;

export const EXTENSION_NAME = 'ARROW:extension:name';

/** In the order of Arrow's `TimeUnit`. */
export const TIME_UNITS = ['s', 'ms', 'us', 'ns'];

/** The types without parameters. Where a type has two names, the first is the one that is printed. */
export const NAMED_TYPES: ReadonlyMap<string, arrow.DataType> = new Map(
  Object.entries({
    null: new arrow.Null(),
    bool: new arrow.Bool(),
    int8: new arrow.Int8(),
    int16: new arrow.Int16(),
    int32: new arrow.Int32(),
    int64: new arrow.Int64(),
    uint8: new arrow.Uint8(),
    uint16: new arrow.Uint16(),
    uint32: new arrow.Uint32(),
    uint64: new arrow.Uint64(),
    float16: new arrow.Float16(),
    float32: new arrow.Float32(),
    float64: new arrow.Float64(),
    halffloat: new arrow.Float16(),
    float: new arrow.Float32(),
    double: new arrow.Float64(),
    string: new arrow.Utf8(),
    large_string: new arrow.LargeUtf8(),
    string_view: new arrow.Utf8View(),
    binary: new arrow.Binary(),
    large_binary: new arrow.LargeBinary(),
    binary_view: new arrow.BinaryView(),
    'date32[day]': new arrow.DateDay(),
    'date64[ms]': new arrow.DateMillisecond(),
    date32: new arrow.DateDay(),
    date64: new arrow.DateMillisecond(),
  }),
);

const member = ({ name, type, nullable }: arrow.Field): string =>
  `${name}: ${spellType(type)}${nullable ? '' : ' not null'}`;

/** A type in words. Two types that are spelt alike hold their values alike. */
export function spellType(type: arrow.DataType): string {
  if (DataType.isDictionary(type)) {
    return `dictionary<${spellType(type.indices)}, ${spellType(type.dictionary)}${type.isOrdered ? ', ordered' : ''}>`;
  }
  if (DataType.isTimestamp(type)) {
    return `timestamp[${TIME_UNITS[type.unit]}${type.timezone ? `, tz=${type.timezone}` : ''}]`;
  }
  if (DataType.isTime(type)) return `time${type.bitWidth}[${TIME_UNITS[type.unit]}]`;
  if (DataType.isDuration(type)) return `duration[${TIME_UNITS[type.unit]}]`;
  if (DataType.isDecimal(type)) return `decimal${type.bitWidth}(${type.precision}, ${type.scale})`;
  if (DataType.isFixedSizeBinary(type)) return `fixed_size_binary[${type.byteWidth}]`;
  if (DataType.isStruct(type)) return `struct<${type.children.map(member).join(', ')}>`;
  if (DataType.isList(type)) return `list<${spellType(type.valueType)}>`;
  if (DataType.isLargeList(type)) return `large_list<${spellType(type.valueType)}>`;
  if (DataType.isFixedSizeList(type)) return `fixed_size_list<${spellType(type.valueType)}>[${type.listSize}]`;
  if (DataType.isMap(type)) {
    return `map<${spellType(type.keyType)}, ${spellType(type.valueType)}${type.keysSorted ? ', keys_sorted' : ''}>`;
  }
  return [...NAMED_TYPES].find(([, named]) => String(named) === String(type))?.[0] ?? String(type);
}
