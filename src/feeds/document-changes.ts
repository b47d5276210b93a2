/**
 * Finds what is new in a polled document. For an `aircraft.json`, that is the aircraft heard since the last poll. For
 * any other document, it is the whole document if it has changed. The state needed after a restart is stored in the
 * journal as a `Position`. It shares a frame with the records, so a crash keeps both or neither.
 */
import { createHash } from 'node:crypto';
import { parseLeniently } from '../formats/archives/json-decoder.ts';
import type { JsonObject } from '../formats/columns/json-object.ts';
import type { Position } from './feed.ts';

/**
 * Made-up topic names for our positions. The offset of `snapshot` is the `now` of an aircraft.json, in seconds. The
 * offset of `document` is a hash of the document.
 */
const [SNAPSHOT, DOCUMENT] = ['snapshot', 'document'];

/** `now` and `seen` may each be rounded to a tenth, so two times for the same message can differ by this much. */
const ROUNDING_SECONDS = 0.201;
/** A snapshot that is up to this much older than the last comes from a cache. Beyond it, a clock was set back. */
const STALE_SECONDS = 60;
/** How long an aircraft is remembered after it has left the list. */
const MEMORY_SECONDS = 600;
/** A longer list becomes several records, since each must fit in a frame of the journal. */
const AIRCRAFT_PER_RECORD = 250;

interface Aircraft {
  readonly heardAt: number;
  readonly messages: unknown;
  listedAt: number;
}

interface Changes {
  readonly bytes: Uint8Array;
  readonly position?: Position;
}

const NO_CHANGES: Changes = { bytes: new Uint8Array(0) };

export class DocumentChanges {
  private readonly known = new Map<unknown, Aircraft>();
  private lastHash: number | undefined;
  private lastNow: number;
  /** Until the first snapshot after a restart: what was heard up to this time is in the journal. */
  private recordedUntil: number;

  constructor(positions: readonly Position[]) {
    const offsetOf = (name: string) => positions.find(({ topic }) => topic === name)?.offset;
    this.lastHash = offsetOf(DOCUMENT);
    this.lastNow = this.recordedUntil = offsetOf(SNAPSHOT) ?? Number.NEGATIVE_INFINITY;
  }

  take(bytes: Buffer): Changes {
    const snapshot = parseLeniently(new TextDecoder().decode(bytes).trim());
    const now = Number(snapshot?.now);
    if (now > 0 && Array.isArray(snapshot?.aircraft)) {
      // Some services give milliseconds, which as seconds would be far in the future.
      return this.takeSnapshot(snapshot, snapshot.aircraft, now < 8e9 ? now : now / 1000);
    }
    const hash = createHash('sha256').update(bytes).digest().readUIntBE(0, 6);
    if (hash === this.lastHash) return NO_CHANGES;
    this.lastHash = hash;
    return { bytes, position: { topic: DOCUMENT, partition: 0, offset: hash } };
  }

  private takeSnapshot(snapshot: JsonObject, list: readonly unknown[], now: number): Changes {
    if (now < this.lastNow - STALE_SECONDS) this.recordedUntil = Number.NEGATIVE_INFINITY;
    else if (now < this.lastNow) return NO_CHANGES;
    const heard = list.filter((one) => this.isHeard(Object(one), now));
    for (const [hex, { listedAt }] of this.known) if (Math.abs(now - listedAt) > MEMORY_SECONDS) this.known.delete(hex);
    this.lastNow = now;
    this.recordedUntil = Number.NEGATIVE_INFINITY;

    let text = '';
    for (let at = 0; at < heard.length; at += AIRCRAFT_PER_RECORD) {
      text += `${JSON.stringify({ now: snapshot.now, ...snapshot, aircraft: heard.slice(at, at + AIRCRAFT_PER_RECORD) })}\n`;
    }
    return { bytes: Buffer.from(text), position: { topic: SNAPSHOT, partition: 0, offset: now } };
  }

  /** `seen` is the seconds since the aircraft's last message, and `messages` counts them. */
  private isHeard({ hex, seen, seen_pos, messages }: JsonObject, now: number): boolean {
    const heardAt = now - (Number(seen ?? seen_pos) || 0);
    const before = this.known.get(hex);
    if (before && before.messages === messages && Math.abs(heardAt - before.heardAt) <= ROUNDING_SECONDS) {
      before.listedAt = now;
      return false;
    }
    this.known.set(hex, { heardAt, messages, listedAt: now });
    return heardAt > this.recordedUntil + ROUNDING_SECONDS;
  }
}
