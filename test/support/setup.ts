/** Runs before each test file. Files share a process, so each must leave nothing behind for the next. */
import { afterAll } from 'vitest';
import { closeDuckDb } from './duckdb.ts';
import { removeScratch } from './files.ts';

afterAll(() => {
  closeDuckDb();
  removeScratch();
});
