import { type Schema, Table } from 'apache-arrow';
import { textOf, viewOf } from '../tables/strings.ts';
import { VERSION } from '../version.ts';
import { MAGIC } from './magic.ts';
import { type PlacedRowGroup, shiftChunk } from './row-group.ts';
import { type FileMetaData, parse, type RowGroupMetaData, rewritable, serializeFile } from './thrift.ts';
import { writeWithWasm } from './wasm-encoder.ts';

/** Statistics are ordered as their type defines. */
const TYPE_ORDER = { field_1: {} };

/** Writes the footers of files with one schema. The schema's metadata become footer keys too. */
export class FooterWriter {
  private readonly template: FileMetaData;

  constructor(schema: Schema) {
    // An empty file gives the Parquet schema and `ARROW:schema` for any Arrow schema, whichever encoder is used.
    const empty = writeWithWasm(new Table(schema), 'none').footer;
    const arrowKey = empty.field_5?.filter(({ field_1: key }) => textOf(Buffer.from(key)) === 'ARROW:schema') ?? [];
    const keys = [...schema.metadata].filter(([key]) => key !== 'ARROW:schema');
    this.template = {
      field_1: 1,
      field_2: empty.field_2.map(rewritable),
      field_3: 0n,
      field_4: [],
      field_5: [...keys.map(([key, value]) => ({ field_1: key, field_2: value })), ...arrowKey],
      // parquet-mr ignores the statistics of text unless it can parse a version here.
      field_6: `wakeline version ${VERSION} (build release)`,
      field_7: empty.field_2.filter((element) => element.field_1 !== undefined).map(() => TYPE_ORDER),
    };
  }

  /** The bytes that end a file of these row groups. */
  write(groups: readonly PlacedRowGroup[]): Uint8Array {
    const placed = groups.map(place);
    const rows = placed.reduce((sum, group) => sum + group.field_3, 0n);
    const meta = serializeFile({ ...this.template, field_3: rows, field_4: placed });
    const footer = new Uint8Array(meta.length + 4 + MAGIC.length);
    footer.set(meta);
    viewOf(footer).setUint32(meta.length, meta.length, true);
    footer.set(MAGIC, meta.length + 4);
    return footer;
  }
}

function place({ offset, meta }: PlacedRowGroup): RowGroupMetaData {
  const group = parse<RowGroupMetaData>(meta);
  const by = BigInt(offset);
  const columns = group.field_1.map((chunk) => ({ ...chunk, field_3: shiftChunk(chunk.field_3, by) }));
  return { ...group, field_1: columns, field_5: by };
}
