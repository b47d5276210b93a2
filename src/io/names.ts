/** Rules for the names of inputs that hold on a disk, in a bucket and inside an archive alike. */
import { WakelineError } from '../errors.ts';
import type { EXCLUDED, Exclusion } from './exclusion.ts';
import type { Source } from './source.ts';

/** A file that was found for one of the paths, globs or URLs that the user gave. */
export interface FoundFile {
  /**
   * For a split archive, the name of its first part. `name` is then not a file that exists, so use this to find the
   * archive again.
   */
  readonly firstPart?: string;
  readonly name: string;
  /** The real path or URL, by which two names of the same file are recognised. */
  readonly identity: string;
  readonly size?: number;
  readonly stamp?: string;
  /** Which members to skip, if it is an archive. */
  readonly exclusion: Exclusion;
  /** The error message to use if it is cut short, in place of the usual one. */
  readonly cutShortMessage?: string;
  open(): Promise<Source>;
}

/** The files that one path, glob or URL stands for. */
export type Listing = (FoundFile | typeof EXCLUDED)[];

/** Hidden files, and the manifest of a dataset, are read only when they are named outright. */
export const isHiddenOrMetadata = (name: string): boolean =>
  (name.startsWith('.') && name !== '..') || name === '_wakeline';

export const isS3 = (name: string): boolean => /^s3a?:\/\//i.test(name);

/** The start of a URL that is not S3's. A message repeats no more of it, since the rest may hold a password. */
export const otherScheme = (name: string): string | undefined =>
  isS3(name) ? undefined : /^[a-z][a-z0-9+]+:\/\//i.exec(name)?.[0];

export const isGlob = (name: string): boolean => /[*?]|\[.+\]|\{.+\}/.test(name);

/** Where the rejects of `name.parquet` go. Any other name comes back as it is. */
export const rejectsBeside = (path: string): string => path.replace(/\.parquet$/i, '.rejects$&');

/** Whether a path is the output, lies in it, or is the file of rejects beside it. */
export const isOutput = (path: string, output: string | undefined, separator = '/'): boolean =>
  output !== undefined && (`${path}${separator}`.startsWith(`${output}${separator}`) || path === rejectsBeside(output));

export const noFilesError = (name: string): WakelineError =>
  new WakelineError(
    'input',
    isGlob(name) ? `No file matches ${name}.` : `${name} holds no files, apart from any that are hidden or output.`,
  );

export const inputIsOutputError = (name: string): WakelineError =>
  new WakelineError('usage', `${name} is both an input and the output. Choose another output.`);
