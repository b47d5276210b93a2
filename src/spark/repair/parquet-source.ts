import type { SchemaElement, SchemaTree } from 'hyparquet';
import { explain } from '../../errors.ts';
import { locate, readFooter } from '../../parquet/footer-reader.ts';
import { ParquetReader, type ParquetSource } from '../../parquet/reader.ts';
import { footerColumns } from '../footer-columns.ts';
import { parquetType } from '../parquet-types.ts';
import { requireRepairable } from './repairable.ts';
import type { Source } from './source.ts';

/**
 * Changes a schema element so that parquet-wasm decodes its values without loss. Otherwise it overflows on an INT96
 * outside the years 1677 to 2262, drops the months of an interval, and reads an ENUM as bytes.
 */
function decodable(element: SchemaElement): SchemaElement {
  const bare = { ...element, logical_type: undefined, converted_type: undefined };
  const { kind } = parquetType(element);
  if (kind === 'int96' || kind === 'interval') return { ...bare, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 };
  if (kind === 'string') return { ...bare, converted_type: 'UTF8' };
  return kind === 'geometry' || kind === 'variant' || kind === 'unknown' ? bare : element;
}

const decodableTree = (node: SchemaTree): SchemaTree => ({
  ...node,
  element: decodable(node.element),
  children: node.children.map(decodableTree),
});

export async function openParquetSource(file: ParquetSource): Promise<Source> {
  const name = locate(file.store, file.path);
  const footer = await readFooter(file.store, file);
  const columns = footerColumns(footer);
  requireRepairable(name, columns);
  try {
    const reader = new ParquetReader(file, { ...footer, tree: decodableTree(footer.tree) });
    return {
      name,
      columns,
      schema: reader.schema,
      async *groups() {
        let rows = 0;
        for await (const batch of reader) {
          rows += batch.numRows;
          yield { batches: [batch], done: rows / Math.max(rows, reader.rows) };
        }
      },
      close: async () => {},
    };
  } catch (error) {
    throw explain('input', `Cannot read the schema of ${name}`, error);
  }
}
