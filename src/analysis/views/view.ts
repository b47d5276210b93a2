import type { Scope, TableColumns } from '../scope.ts';

/** A view that `query` adds to a dataset's tables. */
export interface View {
  /** One that starts with `helpers.` is a step that other views share, and is not listed. */
  readonly name: string;
  readonly meaning: string;
  /** The view is created if at least one of these tables exists. */
  readonly needs: readonly string[];
  /** Its DuckDB query, over the tables that there are. */
  select(tables: TableColumns, scope: Scope): string;
}

/** `count` items to a line, for SQL that people will read. */
export function wrapped(items: readonly string[], count: number, indent: string): string {
  const lines = Array.from({ length: Math.ceil(items.length / count) }, (_, i) =>
    items.slice(i * count, (i + 1) * count).join(', '),
  );
  return lines.join(`,\n${indent}`);
}
