/**
 * Decodes flat columns with parquet-wasm, and reads them where they lie in its memory, through Arrow's C data
 * interface. For a few rows that is several times quicker than making apache-arrow's objects of them.
 */
import { withWasm } from './wasm.ts';

/** Binary is given in hexadecimal, and a boolean as 0 or 1. */
export type Cell = number | string | null;

export interface FlatColumn {
  readonly name: string;
  /** The interface's format string, such as `i` for int32. A dictionary has its index's and its values', as in `c>u`. */
  readonly format: string;
  readonly nullable: boolean;
  readonly metadata: ReadonlyMap<string, string>;
  cell(row: number): Cell;
}

/** Where the members of `ArrowSchema` and `ArrowArray` lie, with pointers of four bytes. */
const SCHEMA = { format: 0, name: 4, metadata: 8, flags: 16, n_children: 24, children: 32, dictionary: 36 };
const ARRAY = { length: 0, offset: 16, buffers: 40, children: 44, dictionary: 48 };
const NULLABLE_FLAG = 2;

/** Reads the `ArrowSchema` and `ArrowArray` structs of the C data interface from WebAssembly memory. */
class Structs {
  private readonly bytes: Buffer;
  private readonly view: DataView;

  constructor(memory: ArrayBuffer) {
    this.bytes = Buffer.from(memory);
    this.view = new DataView(memory);
  }

  /** A pointer, or the lower half of a count. */
  word(at: number): number {
    return this.view.getUint32(at, true);
  }

  /** The columns of a record batch, from the addresses of its two structs. `array` is 0 if there are no rows. */
  columns(schema: number, array: number): FlatColumn[] {
    return Array.from({ length: this.word(schema + SCHEMA.n_children) }, (_, i) => {
      const field = this.word(this.word(schema + SCHEMA.children) + 4 * i);
      const values = this.word(field + SCHEMA.dictionary);
      return {
        name: this.text(field + SCHEMA.name),
        format: this.text(field + SCHEMA.format) + (values ? `>${this.text(values + SCHEMA.format)}` : ''),
        nullable: (this.word(field + SCHEMA.flags) & NULLABLE_FLAG) !== 0,
        metadata: this.metadata(this.word(field + SCHEMA.metadata)),
        cell: array ? this.cells(field, this.word(this.word(array + ARRAY.children) + 4 * i)) : () => null,
      };
    });
  }

  private text(pointer: number): string {
    const start = this.word(pointer);
    return this.bytes.toString('utf8', start, this.bytes.indexOf(0, start));
  }

  /** A count of pairs, and then each key and value after its length. */
  private metadata(start: number): Map<string, string> {
    let end = start + 4;
    const next = () => {
      const from = end + 4;
      end = from + this.word(end);
      return this.bytes.toString('utf8', from, end);
    };
    const pairs = new Map<string, string>();
    for (let left = start && this.word(start); left > 0; left--) pairs.set(next(), next());
    return pairs;
  }

  private cells(field: number, array: number): (row: number) => Cell {
    const buffers = this.word(array + ARRAY.buffers);
    const validity = this.word(buffers);
    const offset = this.word(array + ARRAY.offset);
    const format = this.text(field + SCHEMA.format);
    const values = this.word(field + SCHEMA.dictionary);
    const label = values ? this.cells(values, this.word(array + ARRAY.dictionary)) : undefined;
    return (row) => {
      if (validity && !this.bit(validity, offset + row)) return null;
      const value = this.value(format, buffers, offset + row);
      return label ? label(Number(value)) : value;
    };
  }

  private bit(bitmap: number, index: number): number {
    return (this.bytes[bitmap + (index >> 3)] >> (index & 7)) & 1;
  }

  private value(format: string, buffers: number, index: number): Cell {
    const { view } = this;
    const data = this.word(buffers + 4);
    switch (format) {
      case 'b':
        return this.bit(data, index);
      case 'c':
        return view.getInt8(data + index);
      case 's':
        return view.getInt16(data + 2 * index, true);
      case 'i':
        return view.getInt32(data + 4 * index, true);
      case 'l':
      case 'tsu:UTC':
        return Number(view.getBigInt64(data + 8 * index, true));
      case 'f':
        return view.getFloat32(data + 4 * index, true);
      case 'g':
        return view.getFloat64(data + 8 * index, true);
      case 'u':
      case 'z': {
        const [base, at] = [this.word(buffers + 8), data + 4 * index];
        return this.bytes.toString(format === 'u' ? 'utf8' : 'hex', base + this.word(at), base + this.word(at + 4));
      }
      default:
        throw new TypeError(`None of our columns has the Arrow format "${format}"`);
    }
  }
}

/** Decodes the first `rows` rows of a file in memory. The columns are valid only until `use` returns. */
export function withFlatColumns<T>(file: Uint8Array, rows: number, use: (columns: FlatColumn[], rows: number) => T): T {
  return withWasm('the bytes are damaged, or too large to decode at once', (wasm) => {
    const table = wasm.readParquet(file, rows > 0 ? { limit: rows, batchSize: rows } : { rowGroups: [] }).intoFFI();
    try {
      const [schema, array] = [table.schemaAddr(), table.numArrays() > 0 ? table.arrayAddr(0) : 0];
      const structs = new Structs(wasm.wasmMemory().buffer);
      return use(structs.columns(schema, array), array && structs.word(array + ARRAY.length));
    } finally {
      table.free();
    }
  });
}
