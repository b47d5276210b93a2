/** Finds out what an input is, and how much of it the output already holds. */
import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Bookmark, Piece } from '../../dataset/commit.ts';
import { describeChanges } from '../../dataset/dataset.ts';
import { fingerprint, type KnownInput, type Ledger } from '../../dataset/ledger.ts';
import { WakelineError } from '../../errors.ts';
import { type Format, type Framing, MAX_RECORD_BYTES, PROBE_BYTES } from '../../formats/format.ts';
import { keptFormat } from '../../formats/kept.ts';
import { formatNamed, recognise } from '../../formats/registry.ts';
import type { InputFile } from '../../io/input.ts';
import { inputFraming, openSegment } from '../../journal/framing.ts';
import { isSegment } from '../../journal/header.ts';
import { textOf } from '../../tables/strings.ts';
import { readingOptions, type Settings } from '../settings.ts';
import { guess } from './guess.ts';
import type { Window } from './window.ts';

/** An input with bytes to convert. */
export interface Reading {
  readonly identity: Omit<Piece, 'start' | 'blocks' | 'next'>;
  readonly format: Format;
  readonly framing: Framing;
  /** How many of its bytes earlier pieces cover. */
  readonly consumed: number;
  readonly bookmark: Bookmark;
  /** It comes after all that the dataset holds, as stdin does. */
  readonly appends: boolean;
}

/** Gives `undefined` if there is nothing new. Otherwise the window is left at the bookmark's lookback. */
export async function identify(
  name: string,
  file: InputFile,
  window: Window,
  ledger: Ledger,
  settings: Settings,
): Promise<Reading | undefined> {
  await window.fill(PROBE_BYTES);
  if (isEmpty(window)) return undefined;
  const first = window.view(0, PROBE_BYTES);
  const appends = file.name === 'stdin' && file.stamp === undefined;
  const prints = fingerprint(appends ? Buffer.from(randomUUID()) : first);
  // The title of a dataset's records is never edited, so a namesake is another input.
  const known = appends ? undefined : ledger.find(keptFormat(first) ? '' : name, first);
  const segment = isSegment(first) ? openSegment(name, first) : undefined;
  const { format, framing } = known ? formatOf(known) : (segment ?? (await recogniseInput(name, window, settings)));
  const id = known?.piece.id ?? prints.head[1].slice(0, 32);
  const feed = segment && String(segment.bookmark.state.input);
  const identity = { id, name, format: format.name, framing: framing.name, ...prints, stamp: file.stamp, feed };
  if (!known) {
    const bookmark = segment?.bookmark ?? { offset: 0, replayFrom: 0, state: {} };
    // A segment comes after the one before, so that the names of parts sort by time.
    return { identity, format, framing, appends: appends || segment !== undefined, consumed: 0, bookmark };
  }

  const changes = describeChanges(known.reading, readingOptions(settings));
  if (changes) {
    throw new WakelineError('conflict', `${name} was converted with other options: ${changes}. ${START_AGAIN}`);
  }
  const consumed = known.blocks[known.blocks.length - 1][0];
  const untouched = file.stamp !== undefined && known.piece.stamp === file.stamp && known.piece.name === name;
  const isPassed = untouched && (await window.skip(known.piece.next.replayFrom));
  if (!isPassed && !(await compare(name, window, known))) return undefined;
  await window.fill(consumed + 1);
  return window.end > consumed
    ? { identity, format, framing, appends, consumed, bookmark: known.piece.next }
    : undefined;
}

/** A log that has just been started may hold a blank line, or a byte order mark. */
export const isEmpty = ({ ended, base, bytes, length }: Window): boolean =>
  ended && base === 0 && length < PROBE_BYTES && textOf(bytes, 0, length).trim() === '';

const START_AGAIN = 'Convert it into another dataset, or add --overwrite to start this one again from all its inputs.';

function formatOf({ piece }: KnownInput) {
  const format = formatNamed(piece.format);
  return { format, framing: inputFraming(format, piece.framing) };
}

/**
 * Reads the bytes that were converted, and refuses the input if they are not the same now. False if it is just what
 * the input was at an earlier run, as a backup is.
 */
async function compare(name: string, window: Window, { blocks, piece }: KnownInput): Promise<boolean> {
  let start = 0;
  for (const [end, crc] of blocks) {
    window.drop(Math.min(start, piece.next.replayFrom));
    await window.fill(end);
    if (window.end < end && window.failure) throw window.failure;
    if (window.end === start) return false;
    if (window.end < end || crc32(window.view(start, end)) !== crc) {
      const how =
        window.end < end
          ? `it had ${blocks.at(-1)?.[0]} bytes and now has ${window.end}`
          : `bytes ${start} to ${end} differ`;
      const as = piece.name === name ? '' : ` as ${piece.name}`;
      throw new WakelineError('conflict', `${name} has changed since it was converted${as}: ${how}. ${START_AGAIN}`);
    }
    start = end;
  }
  window.drop(piece.next.replayFrom);
  return true;
}

async function recogniseInput(name: string, window: Window, settings: Settings) {
  const found = recognise(window.view(0, PROBE_BYTES), settings.format, settings);
  if (found) return found;
  // Junk, or an overlong line, may come first.
  await window.fill(2 * MAX_RECORD_BYTES);
  const later = window.length > PROBE_BYTES && recognise(window.view(0, window.end), undefined, settings);
  if (later) return later;
  const why =
    settings.rawColumn === undefined
      ? guess(window.view(0, 512))
      : `its column "${settings.rawColumn}" holds no raw record.`;
  throw window.failure ?? new WakelineError('input', `Nothing in ${name} can be decoded: ${why}`);
}
