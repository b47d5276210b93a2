/** Quoting of names, text and paths in SQL. */
import { sep } from 'node:path';

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** DuckDB takes a backslash in a pattern for a separator on every system, so no pattern finds a name that has one. */
export const canGlob = (path: string): boolean => sep === '\\' || !path.includes('\\');

/**
 * Escapes the glob characters in a path, so that DuckDB opens exactly that file. A path that cannot be a pattern is
 * left unchanged: when a pattern matches nothing, DuckDB opens it as a plain path.
 */
export const unglobbed = (path: string): string => (canGlob(path) ? path.replace(/[*?[]/g, '[$&]') : path);
