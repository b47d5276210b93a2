import type { Writable } from 'node:stream';
import type { ShapeOptions, WriteOptions } from '../convert/options.ts';
import type { FeedOptions } from '../feeds/feed.ts';
import type { S3Options } from '../io/s3-options.ts';
import type { Roll } from '../journal/writer.ts';
import type { SendOptions } from '../publish/options.ts';
import type { CaptureEvent, CaptureStatus } from '../recording/monitor.ts';

/** What `capture` records, and where to. */
export interface CaptureOptions
  extends S3Options,
    Omit<ShapeOptions, 'rawColumn' | 'timeColumn' | 'timeFormat' | 'startTime' | 'port'>,
    WriteOptions,
    FeedOptions,
    SendOptions {
  /**
   * `tcp://host:port` to connect to, `udp://host:port` to listen on, `kafka://host:port/topic`, a `ws://`, `wss://`,
   * `http://` or `https://` URL, or `-` for stdin, whose end finishes the capture.
   */
  readonly url: string;
  /** A dataset's folder or URL, or a stream that takes Arrow IPC and is left open. */
  readonly output: string | Writable;
  /** With a stream as output, the Parquet file that takes the rejects when the capture ends. */
  readonly rejects?: string;
  /** When to write Parquet. Default: every 300 seconds, or to a stream every second. */
  readonly roll?: Roll;
  /** The journal's folder, on a local disk. Default: `_wakeline/journal` in the dataset. */
  readonly journal?: string;
  /** Move converted segments to `kept/` in the journal, where `convert` can read them, and do not delete them. */
  readonly keepJournal?: boolean;
  /** Merge the files of each day that has ended in UTC. It needs a dataset as the output. */
  readonly compact?: boolean;
  /** `host:port` on which to serve `/metrics` and `/health`. */
  readonly metrics?: string;
  /** `kafka://host:port/topic` to send the feed to as well. A broker that is down does not stop the capture. */
  readonly publish?: string;
  /** `udp://host:port` targets to pass on what arrives. One that is down does not hold up the capture. */
  readonly forward?: readonly string[];
  /** Ends the capture, which then finishes its files and resolves. */
  readonly signal?: AbortSignal;
  /** Called once a second. */
  readonly onProgress?: (status: CaptureStatus) => void;
  /** Called for each line of the capture's log. */
  readonly onEvent?: (event: CaptureEvent) => void;
}
