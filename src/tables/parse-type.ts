/** Reads a type as `spellType` or pyarrow prints it. `extension<name, storage>` names an extension type. */
import * as arrow from 'apache-arrow';
import { EXTENSION_NAME, NAMED_TYPES, TIME_UNITS } from './type-spelling.ts';

const { Field } = arrow;

/** Deeper than any real schema, and far from the end of the stack. */
const MAX_DEPTH = 64;

/** The parts of `text` between the commas that are in no bracket. */
function split(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    if ('<[('.includes(character) && ++depth > MAX_DEPTH) throw new Error(`it is nested over ${MAX_DEPTH} deep`);
    if ('>])'.includes(character)) depth--;
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

/** `name: type`, where the name may be left out if it has a default. */
function parseMember(text: string, unnamed?: string): arrow.Field {
  const [, name = unnamed, type] = /^(?:([^:<[]*):)?(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new Error(`"${text}" has no name, as in "name: ${text}"`);
  return parseField(name.trim(), type);
}

function parseDictionary(parts: string[]): arrow.DataType | undefined {
  const named = (key: string) => parts.find((part) => part.startsWith(`${key}=`))?.slice(key.length + 1);
  const indices = parseType(named('indices') ?? parts[0]);
  if (!arrow.DataType.isInt(indices) || parts.length < 2) return undefined;
  const ordered = named('ordered') === '1' || parts[2] === 'ordered';
  return new arrow.Dictionary(parseType(named('values') ?? parts[1]), indices as arrow.Int32, null, ordered);
}

function parseNested(kind: string, inside: string, size: string | undefined): arrow.DataType | undefined {
  const parts = split(inside);
  if (kind === 'fixed_size_list' && size) return new arrow.FixedSizeList(Number(size), parseMember(inside, 'item'));
  if (size) return undefined;
  if (kind === 'list') return new arrow.List(parseMember(inside, 'item'));
  if (kind === 'large_list') return new arrow.LargeList(parseMember(inside, 'item'));
  if (kind === 'struct') return new arrow.Struct(parts.map((part) => parseMember(part)));
  if (kind === 'dictionary') return parseDictionary(parts);
  if (kind !== 'map' || parts.length < 2) return undefined;
  const entries = new arrow.Struct([parseField('key', parts[0], false), parseField('value', parts[1])]);
  return new arrow.Map_(new Field('entries', entries, false), parts[2] === 'keys_sorted');
}

function parseParameters(text: string): arrow.DataType | undefined {
  const [, kind, inside = ''] = /^(\w+)[[(](.*)[\])]$/s.exec(text) ?? [];
  const [first, second] = split(inside);
  const unit = TIME_UNITS.indexOf(first);
  if (unit >= 0 && kind === 'timestamp') return new arrow.Timestamp(unit, second?.replace(/^tz=/, ''));
  if (unit >= 0 && kind === 'duration') return new arrow.Duration(unit);
  const bits = unit < arrow.TimeUnit.MICROSECOND ? 32 : 64;
  if (unit >= 0 && kind === `time${bits}`) return new arrow.Time(unit, bits);
  if (!/^\d+(\s*,\s*-?\d+)?$/.test(inside)) return undefined;
  if (kind === 'fixed_size_binary') return new arrow.FixedSizeBinary(Number(first));
  const decimal = /^decimal(32|64|128|256)?$/.exec(kind);
  if (!decimal) return undefined;
  return new arrow.Decimal(Number(second ?? 0), Number(first), Number(decimal[1] ?? (Number(first) > 38 ? 256 : 128)));
}

function parseType(text: string): arrow.DataType {
  const nested = /^(\w+)<(.*)>(?:\[(\d+)\])?$/s.exec(text);
  const type = nested ? parseNested(nested[1], nested[2], nested[3]) : (NAMED_TYPES.get(text) ?? parseParameters(text));
  if (!type) throw new Error(`"${text}" is not a type`);
  return type;
}

/** A field of the type that `text` spells. Throws a plain error that quotes the part that it cannot read. */
export function parseField(name: string, text: string, nullable = true): arrow.Field {
  const spelt = text.trim().replace(/ not null$/, '');
  const extension = /^extension<([^,<]+),(.*)>$/s.exec(spelt);
  const metadata = new Map(extension ? [[EXTENSION_NAME, extension[1].trim()]] : []);
  return new Field(name, parseType(extension?.[2].trim() ?? spelt), nullable && spelt === text.trim(), metadata);
}
