/** Finds out what an input is, and how much of it the output already holds. */
import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { type Checksum, endOf, type Input, type InputIdentity, type ResumePoint } from '../../dataset/commit.ts';
import type { InputIndex } from '../../dataset/input-index.ts';
import { WakelineError } from '../../errors.ts';
import { describeNearest } from '../../formats/archives/formats.ts';
import { CSV } from '../../formats/columns/csv.ts';
import { type Format, type Framing, MAX_RECORD_BYTES, PROBE_BYTES } from '../../formats/format.ts';
import { keptFormat } from '../../formats/kept.ts';
import { isCapture } from '../../formats/pcap/framing.ts';
import { describeCapture } from '../../formats/pcap/recognise.ts';
import { formatNamed, recognise } from '../../formats/registry.ts';
import type { InputFile } from '../../io/input.ts';
import { inputFraming, openSegment } from '../../journal/framing.ts';
import { isSegment } from '../../journal/header.ts';
import { textOf, utf8 } from '../../tables/strings.ts';
import { inputOptions } from '../fixed-options.ts';
import { describeChanges } from '../flags.ts';
import type { Settings } from '../settings.ts';
import { firstRecordEnd, headLength, headOf, isEditOf, type RecordTest } from './fingerprint.ts';
import { guess } from './guess.ts';
import type { Window } from './window.ts';

/** An input that has been identified, and has bytes still to convert. */
export interface OpenInput {
  readonly identity: InputIdentity;
  readonly format: Format;
  readonly framing: Framing;
  /** How many of its bytes the output holds. */
  readonly consumed: number;
  /** The checksum of the last bytes that were passed to the output, by an earlier run or by this one. */
  after?: Checksum;
  /** See `NewRange.differsFrom`. */
  readonly differsFrom?: string | null;
  readonly resume: ResumePoint;
  /** True if its rows must sort after all that the dataset already holds, as for stdin and journal segments. */
  readonly appends: boolean;
  /** Set only for an input that someone may edit later. Only such inputs get landmarks. */
  readonly isRecord?: RecordTest;
}

/** What an output knows of the inputs that it holds. */
export interface KnownInputs {
  readonly index: InputIndex;
  /** Reads the whole log, so that `index` includes old journal segments that checkpoints leave out. */
  loadHistory?(): Promise<void>;
}

/** An input's bytes or options differ from those that it was converted with. */
export class ChangedInput extends WakelineError {
  /** The id of the known input whose rows `--replace` may replace. Undefined if replacing is not safe. */
  readonly replaces: string | undefined;

  constructor(message: string, replaces?: string) {
    super('conflict', message);
    this.replaces = replaces;
  }
}

/** An input is in no format that we read. */
export class UnknownInput extends WakelineError {
  constructor(name: string, why: string) {
    super('input', `Nothing in ${name} can be decoded: ${why}`);
  }
}

/** How many bytes of a file are searched for the landmarks of an earlier input of its name. More than any slice. */
const SEARCHED_BYTES = 20 * 2 ** 20;

/**
 * Works out an input's format, and where its conversion must start. Returns undefined for an empty input, and `{
 * skipped }` for a known input with nothing new. Otherwise `window` is left at `resume.replayFrom`, where decoding
 * begins. Throws `ChangedInput` or `UnknownInput` if the input cannot be converted.
 */
export async function identify(
  name: string,
  file: InputFile,
  window: Window,
  known: KnownInputs,
  settings: Settings,
): Promise<OpenInput | { readonly skipped: Input } | undefined> {
  await window.fill(Math.max(PROBE_BYTES, known.index.longestHead + 1));
  if (isEmpty(window)) return undefined;
  const first = () => window.view(0, window.end);
  const isStdin = file.name === 'stdin' && file.stamp === undefined;
  const segment = isSegment(first()) ? openSegment(name, first()) : undefined;
  if (segment && known.index.mayBeArchived(segment)) await known.loadHistory?.();
  const { index } = known;
  const match = isStdin ? undefined : index.findByHead(first(), window.ended);
  const found = match ? formatOf(match) : (segment ?? (await recogniseInput(name, window, settings)));
  const { format, framing } = found;

  // Only ordinary logs need landmarks. Journal segments and a dataset's records have a header, and nobody edits them.
  const isLog = settings.form === 'dataset' && !isStdin && !segment && !keptFormat(first());
  const isRecord = isLog ? recordTest(format, framing) : undefined;
  const recordEnd = isRecord ? await findRecord(window, isRecord) : 1;
  await window.fill(headLength(recordEnd));
  const head = headOf(isStdin ? utf8(randomUUID()) : window.view(0, headLength(recordEnd)));
  const { feed, created } = segment ?? {};
  const identity = { name, format: format.name, framing: framing.name, head, stamp: file.stamp, feed, created };

  if (match) {
    const difference = await compare(
      window,
      match,
      file.stamp !== undefined && match.stamp === file.stamp && match.name === name,
    );
    if (difference === undefined) {
      await window.fill(endOf(match) + 1);
      const hasGrown = window.end > endOf(match);
      checkInputOptions(name, match, settings, window.end);
      if (!hasGrown) return { skipped: match };
      const [after, { id, resume }] = [match.checksums.at(-1), match];
      return {
        identity: { id, ...identity },
        format,
        framing,
        consumed: endOf(match),
        after,
        resume,
        appends: false,
        isRecord,
      };
    }
    // A head from format version 1 can end before the first record. If only such a head matches, this is not a changed
    // input but another log that starts with the same banner.
    const isBannerOnly = isLog && match.head[0] < recordEnd && window.base === 0 && match.id !== head[1].slice(0, 32);
    if (!isBannerOnly) throw changed(name, match, difference, index.wasWholeIn(name, match));
  }

  const namesake = isLog ? index.namesake(name) : undefined;
  for (const old of isLog ? index.lastHeldBy(name) : []) {
    await window.fill(SEARCHED_BYTES);
    if (isEditOf(first(), window.ended, old))
      throw changed(name, old, `bytes 0 to ${old.head[0]} differ, but it has some of the same records`, true);
  }
  return {
    identity: { id: head[1].slice(0, 32), ...identity },
    format,
    framing,
    consumed: 0,
    differsFrom: isLog ? (namesake?.id ?? null) : undefined,
    resume: segment?.resume ?? { offset: 0, replayFrom: 0, state: ('state' in found && found.state) || {} },
    // Segments are appended, so that the names of a capture's files sort by time.
    appends: isStdin || segment !== undefined,
    isRecord,
  };
}

function changed(name: string, input: Input, how: string, isSameFile: boolean): ChangedInput {
  const cause = `${name} has changed since it was converted${input.name === name ? '' : ` as ${input.name}`}: ${how}`;
  if (isSameFile) {
    const remedy = 'Add --replace to swap its old rows for the new ones, or --overwrite to start the dataset again.';
    return new ChangedInput(`${cause}. ${remedy}`, input.id);
  }
  // This file may be a truncated or damaged copy, so `--replace` must not swap the whole input's rows for it.
  const remedy = `Leave it out with --exclude, or first take the old rows out with "wakeline remove DATASET --input ${input.name}".`;
  return new ChangedInput(`${cause}. ${remedy} That removes every log that has had this name, so try --dry-run first.`);
}

/** Whether an input has only white space or a byte order mark, as a log that has just been started may. */
const isEmpty = ({ ended, base, bytes, length }: Window): boolean =>
  ended && base === 0 && length < PROBE_BYTES && textOf(bytes, 0, length).trim() === '';

function formatOf(input: Input) {
  const format = formatNamed(input.format);
  return { format, framing: inputFraming(format, input.framing) };
}

/** Binary data has no banner to skip, so any run of this many bytes between two newline bytes counts as a record. */
const MIN_BINARY_LINE = 16;

function recordTest(format: Format, framing: Framing): RecordTest {
  if (framing.name !== CSV.name && !framing.name.endsWith('lines')) return (line) => line.length >= MIN_BINARY_LINE;
  return (line) => format.recognise(line).score > 0;
}

/** The offset at which the first record ends. For a log that has only a banner so far, the end of the log. */
async function findRecord(window: Window, isRecord: RecordTest): Promise<number> {
  for (let size = PROBE_BYTES; size <= MAX_RECORD_BYTES; size *= 4) {
    await window.fill(size);
    const end = firstRecordEnd(window.view(0, size), isRecord);
    if (end !== undefined && (end < size || window.ended)) return end;
    if (window.end < size) return window.end;
  }
  return 1;
}

/**
 * Throws if options such as `--source` differ from those that the input was converted with. They may be left out if the
 * input has not grown, because no rows are written then. `size` is how much of the file has been read.
 */
function checkInputOptions(name: string, input: Input, settings: Settings, size: number): void {
  const { id, reading } = input;
  const now = inputOptions(settings);
  const changes = describeChanges(reading, size > endOf(input) ? now : { ...reading, ...now });
  if (!changes) return;
  const refusal = `${name} was converted ${changes.cause}. ${changes.remedy}`;
  // This file is an early, shorter copy. Do not offer `--replace`, which would swap all the input's rows for its few.
  if (size < endOf(input)) {
    throw new ChangedInput(`${refusal}, or leave it out with --exclude: it is only the start of ${input.name}.`);
  }
  throw new ChangedInput(`${refusal}, or add --replace to convert it again with the new options.`, id);
}

/**
 * Checks a file against the checksums of the bytes that were converted. Returns how they differ, in words, or undefined
 * if they match. The check is skipped if the file is untouched. A shorter file also matches if it ends exactly where a
 * checksum ends, as a backup from an earlier run does.
 */
async function compare(window: Window, input: Input, isUntouched: boolean): Promise<string | undefined> {
  const { checksums, resume } = input;
  if (isUntouched && (await window.skip(resume.replayFrom))) return undefined;
  let start = 0;
  for (const [end, crc] of checksums) {
    // Keep the first bytes in the window while the file may still turn out to be a different input.
    if (start > PROBE_BYTES) window.drop(Math.min(start, resume.replayFrom));
    await window.fill(end);
    if (window.end < end && window.failure) throw window.failure;
    if (window.end === start) return undefined;
    if (window.end < end) return `it had ${endOf(input)} bytes and now has ${window.end}`;
    if (crc32(window.view(start, end)) !== crc) return `bytes ${start} to ${end} differ`;
    start = end;
  }
  window.drop(resume.replayFrom);
  return undefined;
}

async function recogniseInput(name: string, window: Window, settings: Settings) {
  const found = recognise(window.view(0, PROBE_BYTES), settings.format, settings);
  const isUnclearCapture = found?.score === 0 && isCapture(found.framing.name) && settings.format === undefined;
  const isUnknownCsv = found?.score === 0 && describeNearest(window.view(0, PROBE_BYTES), found.format.name);
  if (isUnknownCsv) throw new WakelineError('input', `Nothing in ${name} can be decoded. ${isUnknownCsv}`);
  if (found && !isUnclearCapture) return found;
  // The input may start with junk or an overlong line, so look further.
  await window.fillWhole(2 * MAX_RECORD_BYTES);
  const later = window.length > PROBE_BYTES && recognise(window.view(0, 2 * MAX_RECORD_BYTES), undefined, settings);
  if (later && later.score > 0) return later;
  if (found) {
    // In a packet capture the feed may start later still, so refuse it only if all of it has been seen.
    const holds = window.ended && !window.failure && describeCapture(window.view(0, window.end), settings);
    if (holds) throw new WakelineError('input', `Nothing in ${name} can be decoded: ${holds}`);
    return found;
  }
  const why =
    settings.rawColumn === undefined
      ? guess(window.view(0, 4096))
      : `its column "${settings.rawColumn}" holds no raw record. Name the column that does with --raw-column.`;
  throw window.failure ?? new UnknownInput(name, why);
}
