/** The systems that `schema --as` writes DDL for. */
export const DIALECTS = ['spark', 'duckdb', 'vertica', 'heavydb'] as const;

export type Dialect = (typeof DIALECTS)[number];
