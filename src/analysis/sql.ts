/** Spelling names and text in standard SQL. */

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** A path that DuckDB takes as it stands, and not as a pattern. */
export const unglobbed = (path: string): string => path.replace(/[*?[]/g, '[$&]');
