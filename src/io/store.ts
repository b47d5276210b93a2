import type { Readable } from 'node:stream';

export interface StoredFile {
  /** Relative to the store's root, with forward slashes. */
  readonly path: string;
  readonly size: number;
  /** Milliseconds since 1970. */
  readonly modified: number;
}

/** A folder on a disk, or a prefix in a bucket. Paths are relative to it, with forward slashes. */
export interface Store {
  /** The folder or URL, as the user gave it. */
  readonly location: string;
  /** Every file at or below `folder`, sorted by path; none if it does not exist. */
  list(folder: string): Promise<StoredFile[]>;
  /** A file's bytes, or those from `start` up to `end`. */
  read(path: string, range?: { readonly start: number; readonly end: number }): Promise<Uint8Array>;
  stream(path: string): Readable;
  /**
   * Creates a small file atomically and durably. If the file exists, returns false and changes nothing. `draftFolder`
   * is for a temporary copy, which a killed process may leave behind; no other call may use the same folder.
   */
  create(path: string, bytes: Uint8Array, draftFolder: string): Promise<boolean>;
  /** A local folder in which to write the files that `put` will take to `folder`. */
  workFolder(folder: string): string;
  /** Moves a finished file from a `workFolder` to `path`, durably. */
  put(localFile: string, path: string): Promise<void>;
  /** Moves files, each appearing whole, and replacing what is there. One that is already gone is passed over. */
  move(moves: readonly { readonly from: string; readonly to: string }[]): Promise<void>;
  /** Removes files, and folders that this leaves empty. One that is already gone is passed over. */
  remove(paths: readonly string[]): Promise<void>;
}
