import { Schema } from 'apache-arrow';
import { LABELS_KEY } from '../tables/footer-keys.ts';
import { compareSchemas } from './compare-schemas.ts';
import { differing, type Fault } from './fault.ts';

/**
 * Label lists are ignored here, because a later release may add labels, and so one table's files may differ in them.
 * Each file's lists are checked against the published schema instead.
 */
function withoutLabels({ fields }: Schema): Schema {
  return new Schema(
    fields.map((field) =>
      field.clone({ metadata: new Map([...field.metadata].filter(([key]) => key !== LABELS_KEY)) }),
    ),
  );
}

/** Finds the files of a table whose schema is not that of most of its files. */
export class SharedSchema {
  private readonly variants: { readonly schema: Schema; readonly files: string[] }[] = [];
  /** The list of files that each schema object belongs to. */
  private readonly seen = new WeakMap<Schema, string[]>();

  add(file: string, found: Schema): void {
    if (this.seen.get(found)?.push(file)) return;
    const schema = withoutLabels(found);
    const same = this.variants.find((variant) => compareSchemas(variant.schema, schema).length === 0);
    const files = same?.files ?? [];
    if (!same) this.variants.push({ schema, files });
    files.push(file);
    this.seen.set(found, files);
  }

  faults(): Fault[] {
    const [usual, ...others] = this.variants.toSorted((a, b) => b.files.length - a.files.length);
    return others.flatMap(({ schema, files }) => {
      const findings = compareSchemas(usual.schema, schema).map((one) =>
        differing('schema', one, `as in ${usual.files[0]}`),
      );
      return files.flatMap((file) => findings.map((finding) => ({ file, ...finding })));
    });
  }
}
