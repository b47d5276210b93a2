import type { WrittenFrames } from '../journal/writer.ts';

/** A side consumer of the frames that a capture records, such as `--publish`. It must never delay the recording. */
export interface Tap {
  /**
   * Takes the next frames, once they are on disk.
   * The bytes are the tap's to keep. It must return at once and not throw, so a tap that is behind has to drop some.
   */
  follow(writes: readonly WrittenFrames[]): void;
  /** The capture has ended. Finishes what can be finished in a few seconds. */
  close(): Promise<void>;
}
