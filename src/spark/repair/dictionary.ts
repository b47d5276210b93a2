import { Binary, Data, DataType, Dictionary, type Field, Utf8, Vector } from 'apache-arrow';
import { cellsOf } from '../../verify/cells.ts';
import { build } from './build.ts';
import type { Step } from './plan.ts';

/** parquet-wasm cannot write a dictionary of views, which is how polars saves a categorical. Parquet has no views. */
export function withoutViews(field: Field, { dictionary: from, indices, id, isOrdered }: Dictionary): Step {
  if (!DataType.isUtf8View(from) && !DataType.isBinaryView(from)) return { field, apply: (data) => data };
  const plain: DataType = DataType.isUtf8View(from) ? new Utf8() : new Binary();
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
