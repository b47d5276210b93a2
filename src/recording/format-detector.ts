/** Tells a feed's format from its first records. */

import { PROBE_BYTES } from '../formats/format.ts';
import { LINES } from '../formats/lines.ts';
import { FORMATS, formatNamed, formatsOfTable, recognise } from '../formats/registry.ts';
import type { FeedFormat } from '../journal/header.ts';

/** After this many records of one shape, the matter is settled. Until then, one stray packet decides nothing. */
const ENOUGH_RECORDS = 20;

const keyOf = ({ format, framing }: FeedFormat): string => `${format} ${framing}`;

export class FormatDetector {
  /** The likeliest so far. It is one object for as long as it stays the same. */
  feedFormat: FeedFormat;
  /** Some record has shown it. */
  isDetected = false;
  private readonly format: string | undefined;
  private readonly votes = new Map<string, number>();

  /** `table` is one that the user asked for, which tells the format too, unless several share it. */
  constructor(format: string | undefined, table: string | undefined) {
    const ofTable = formatsOfTable(table ?? '');
    this.format = format ?? (ofTable.length === 1 ? ofTable[0].name : undefined);
    // Junk needs some format to be rejected as.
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

  /** The peer may come back with another setting. */
  reopen(): void {
    this.votes.clear();
  }
}
