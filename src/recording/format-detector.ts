/** Detects a live feed's format and framing. Each recognised record is a vote, and the most votes win. */

import { PROBE_BYTES } from '../formats/format.ts';
import { LINES } from '../formats/lines.ts';
import { FORMATS, formatNamed, formatsOfTable, recognise } from '../formats/registry.ts';
import type { FeedFormat } from '../journal/header.ts';

/** Detection stops once the leader has this many votes. Voting keeps one stray packet from deciding the format. */
const ENOUGH_RECORDS = 20;

const keyOf = ({ format, framing }: FeedFormat): string => `${format} ${framing}`;

export class FormatDetector {
  /** The best guess so far. The object is replaced only when the guess changes, so callers compare it with `===`. */
  feedFormat: FeedFormat;
  /** Whether any record has been recognised. Until then, `feedFormat` is only a default. */
  isDetected = false;
  private readonly format: string | undefined;
  private readonly votes = new Map<string, number>();

  /** `table` is the value of --table. It implies the format, unless several formats have that table. */
  constructor(format: string | undefined, table: string | undefined) {
    const ofTable = formatsOfTable(table ?? '');
    this.format = format ?? (ofTable.length === 1 ? ofTable[0].name : undefined);
    // Start with a default, because even junk needs a decoder to reject it.
    const { name, framings } = formatNamed(this.format ?? (ofTable[0] ?? FORMATS[0]).name);
    this.feedFormat = { format: name, framing: (framings.at(-1) ?? LINES).name };
  }

  look(bytes: Uint8Array): void {
    const { votes, feedFormat } = this;
    const lead = votes.get(keyOf(feedFormat)) ?? 0;
    if (lead >= ENOUGH_RECORDS) return;
    const found = recognise(bytes.subarray(0, PROBE_BYTES), this.format);
    if (!found?.score) return;
    const other = { format: found.format.name, framing: found.framing.name };
    const total = (votes.get(keyOf(other)) ?? 0) + found.score;
    votes.set(keyOf(other), total);
    this.isDetected = true;
    if (keyOf(other) !== keyOf(feedFormat) && total > lead) this.feedFormat = other;
  }

  /** Starts the vote again after a reconnection, as the peer may have been set to another format. */
  reopen(): void {
    this.votes.clear();
  }
}
