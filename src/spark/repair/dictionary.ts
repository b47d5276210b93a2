import { Binary, Data, DataType, Dictionary, type Field, Utf8, Vector } from 'apache-arrow';
import { cellsOf } from '../../verify/cells.ts';
import { build } from './build.ts';
import type { Step } from './plan.ts';

/**
 * parquet-wasm cannot write a dictionary of views, which is how polars saves a categorical, and it spoils one of
 * fixed-size binary. Spark reads the plain types as the same.
 */
export function withPlainEntries(field: Field, { dictionary: from, indices, id, isOrdered }: Dictionary): Step {
  const isBytes = DataType.isBinaryView(from) || DataType.isFixedSizeBinary(from);
  if (!isBytes && !DataType.isUtf8View(from)) return { field, apply: (data) => data };
  const plain: DataType = isBytes ? new Binary() : new Utf8();
  const type = new Dictionary(plain, indices, id, isOrdered);
  // Batches mostly share one dictionary.
  let last: { from?: Vector; to?: Vector } = {};
  const apply = (data: Data) => {
    if (data.dictionary !== last.from) {
      const chunks = data.dictionary?.data.map((chunk) => build(plain, chunk.length, cellsOf(chunk)));
      last = { from: data.dictionary, to: chunks && new Vector(chunks) };
    }
    return new Data(type, data.offset, data.length, data.nullCount, data, [], last.to);
  };
  return { field: field.clone({ type }), apply };
}
