import { ChunkSource, type Source } from './source.ts';

/**
 * An archive is read as a series of events. For each file there is its name (a string), its bytes (any number of
 * chunks) and its end (an object). An end with a `fault` means that this file is damaged but the archive goes on. A
 * fault that ends the whole archive is thrown instead.
 */
export type ArchiveEvent = string | Uint8Array | { readonly fault?: Error };

export interface Member {
  readonly path: string;
  readonly source: Source;
}

/** The files of an archive, one after another. Whatever the caller leaves unread of one file is skipped. */
export class Members {
  /** What ended the archive early. */
  failure: unknown;
  private readonly events: AsyncGenerator<ArchiveEvent>;
  private current: AsyncGenerator<Uint8Array> | undefined;

  constructor(events: AsyncGenerator<ArchiveEvent>) {
    this.events = events;
  }

  async next(): Promise<Member | undefined> {
    // This waits for a read that is under way, which must not take the next file's bytes.
    await this.current?.return(undefined);
    for (;;) {
      const event = await this.event();
      if (event === undefined) return undefined;
      if (typeof event !== 'string') continue;
      this.current = this.bytes();
      return { path: event, source: new ChunkSource(this.current) };
    }
  }

  private async *bytes(): AsyncGenerator<Uint8Array> {
    let event = await this.event();
    for (; event instanceof Uint8Array; event = await this.event()) yield event;
    if (typeof event === 'object' && event.fault) throw event.fault;
  }

  private async event(): Promise<ArchiveEvent | undefined> {
    if (this.failure) throw this.failure;
    try {
      return (await this.events.next()).value;
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
