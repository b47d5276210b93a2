import type { Position } from './feed.ts';

/** Whole records that arrived together: some lines, some Beast frames, or one packet. */
export interface Frame {
  /** Microseconds since 1970. */
  readonly time: number;
  readonly source: string | undefined;
  readonly position: Position | undefined;
  readonly bytes: Uint8Array;
  /** Where `bytes` start in the feed, as `input_offset` counts. */
  readonly offset: number;
}

/** Follows what a capture records, and can never hold it up. */
export interface Tap {
  /**
   * Takes the next frames, once they are on disk. `format` is the feed's, or undefined while nothing has shown it.
   * The bytes are the tap's to keep. It must return at once and not throw, so a tap that is behind has to drop some.
   */
  follow(frames: readonly Frame[], format: string | undefined): void;
  /** The capture has ended. Finishes what can be finished in a few seconds. */
  close(): Promise<void>;
}

/** What a tap is opened with. */
export interface TapContext {
  /** The feed's name. */
  readonly input: string;
  /** Adds a line to the capture's log. */
  warn(message: string): void;
}
