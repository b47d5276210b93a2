/** Something that the user named as input: a file, an object in a bucket, or stdin. */
export interface InputFile {
  /** Its path or URL. */
  readonly name: string;
  /** Its size as stored, if that is known. */
  readonly size?: number;
  /**
   * Changes whenever the stored bytes do: a size with a modification time, or an ETag. For a file that may be an
   * archive, it also changes with what is excluded. None for a pipe.
   */
  readonly stamp?: string;
  /** How many stored bytes have been read or skipped so far. */
  readonly progress: number;
  /**
   * What it holds, decompressed: one stream, or one for each file of an archive. A stream is read to its end, or
   * left, before the next is asked for. A cut or damaged file gives what it holds, and then throws.
   */
  open(): AsyncIterable<InputStream>;
}

/** The decompressed bytes of one file. */
export interface InputStream {
  /** The value of the `input` column: the file's name, or `archive.zip/member`. */
  readonly name: string;
  /**
   * Set for a member of an archive. `hasTraces` says whether the archive holds readsb traces, and is final only once
   * the whole archive has been read.
   */
  readonly archive?: { readonly hasTraces: boolean };
  /** Puts the next bytes at the start of `target` and gives their count, which is 0 only at the end. */
  read(target: Uint8Array): Promise<number>;
  /** Skips the next bytes. Only streams that can do so faster than by reading have this method. */
  skip?(count: number): Promise<void>;
}
