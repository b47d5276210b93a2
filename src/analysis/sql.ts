/** Spelling names and text in standard SQL. */
import { sep } from 'node:path';

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** DuckDB takes a backslash in a pattern for a separator on every system, so no pattern finds a name that has one. */
export const canGlob = (path: string): boolean => sep === '\\' || !path.includes('\\');

/** What DuckDB takes for this very path. Where a pattern finds nothing, it opens the path as it stands. */
export const unglobbed = (path: string): string => (canGlob(path) ? path.replace(/[*?[]/g, '[$&]') : path);
