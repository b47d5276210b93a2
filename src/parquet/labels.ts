import type { Field } from 'apache-arrow';
import { LABELS_KEY } from '../tables/footer-keys.ts';
import { EXTENSION_NAME } from '../tables/type-spelling.ts';

const EXTENSION_METADATA = 'ARROW:extension:metadata';

const ENUMERATIONS = ['tenzir.enumeration', 'vast.enumeration'];

/** Parses JSON, or returns undefined if it is invalid. Other programs can put any text in metadata. */
export function jsonOrNothing(json: string | undefined): unknown {
  try {
    return json && JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The full label list that a field's metadata declares, in the order of the codes. */
export function declaredLabels({ metadata }: Field): string[] | undefined {
  const ours = jsonOrNothing(metadata.get(LABELS_KEY));
  if (Array.isArray(ours)) return ours.map(String);
  if (!ENUMERATIONS.includes(metadata.get(EXTENSION_NAME) ?? '')) return undefined;
  const codes = jsonOrNothing(metadata.get(EXTENSION_METADATA));
  if (!codes || typeof codes !== 'object') return undefined;
  return Object.entries(codes)
    .sort(([, a], [, b]) => a - b)
    .map(([label]) => label);
}
