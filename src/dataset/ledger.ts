/** What a dataset already holds of each input. An input is known by its first bytes, not by its name. */
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Block, Commit, DatasetOptions, Piece } from './commit.ts';

/** Longer than any banner or capture header, so two different logs differ within it. */
const HEAD_BYTES = 4096;
const MARK_BYTES = 256;

export const sha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

/** What identifies an input whose first bytes these are. */
export function fingerprint(first: Uint8Array): Pick<Piece, 'head' | 'mark'> {
  const head = first.subarray(0, HEAD_BYTES);
  const start = first.length - Math.min(MARK_BYTES, Math.ceil(first.length / 2));
  return { head: [head.length, sha256(head)], mark: [start, first.length, crc32(first.subarray(start))] };
}

export interface KnownInput {
  /** Its latest piece. */
  readonly piece: Piece;
  /** All its converted bytes, from the start. */
  readonly blocks: readonly Block[];
  /** Of the commit that holds the latest piece. */
  readonly commit: string;
  readonly sequence: number;
  readonly reading: DatasetOptions;
}

/** A reject of a record that has been read again since, as its input grew. */
export interface StaleReject {
  readonly key: string;
  /** The id of the commit that stored it. */
  readonly commit: string;
  readonly input: string;
  readonly offset: number;
  readonly crc: number;
}

type Entry = Pick<Commit, 'id' | 'sequence' | 'reading' | 'pieces' | 'finished' | 'retracts'>;

const stampKey = (name: string, stamp: string, reading: DatasetOptions) => JSON.stringify([name, stamp, reading]);

export class Ledger {
  /** The highest of any commit. */
  sequence = 0;
  /** Those that no commit has taken back yet, by key. */
  readonly stale = new Map<string, StaleReject>();
  private readonly inputs = new Map<string, KnownInput>();
  /** Input ids by the length of their head, and then by its hash. */
  private readonly heads = new Map<number, Map<string, string>>();
  /** Input ids by the hash of all that they once were, when they were shorter than a head. */
  private readonly outgrown = new Map<string, string>();
  private readonly lastByName = new Map<string, string>();
  private readonly stamps = new Set<string>();

  constructor(commits: readonly Commit[] = []) {
    for (const commit of commits) this.add(commit);
  }

  add({ id: commit, sequence, reading, pieces, finished, retracts = [] }: Entry): void {
    this.sequence = Math.max(this.sequence, sequence);
    for (const piece of pieces) {
      const before = this.inputs.get(piece.id);
      if (before) this.supersede(before);
      this.inputs.set(piece.id, {
        piece,
        blocks: [...(before?.blocks ?? []), ...piece.blocks],
        commit,
        sequence,
        reading,
      });
      const [length, hash] = piece.head;
      this.heads.set(length, (this.heads.get(length) ?? new Map()).set(hash, piece.id));
      this.lastByName.set(piece.name, piece.id);
    }
    for (const { name, stamp } of finished) this.stamps.add(stampKey(name, stamp, reading));
    for (const key of retracts) this.stale.delete(key);
  }

  private supersede({ piece, commit }: KnownInput): void {
    const [length, hash] = piece.head;
    this.heads.get(length)?.delete(hash);
    if (length < HEAD_BYTES) this.outgrown.set(hash, piece.id);
    // The rows of a journal's segment carry the name of its feed.
    const input = String(piece.next.state.input ?? piece.name);
    for (const [offset, crc] of piece.unsettled ?? []) {
      const key = `${piece.id}:${piece.blocks.at(-1)?.[0]}:${offset}`;
      this.stale.set(key, { key, commit, input, offset, crc });
    }
  }

  /** Whether this stored file was read to its end, with these options, and has not been touched since. */
  isFinished(name: string, stamp: string | undefined, reading: DatasetOptions): boolean {
    return stamp !== undefined && this.stamps.has(stampKey(name, stamp, reading));
  }

  withId(id: string): KnownInput | undefined {
    return this.inputs.get(id);
  }

  /** The known input that these first bytes begin with, or that they are an edited form of. */
  find(name: string, first: Uint8Array): KnownInput | undefined {
    const former = first.length < HEAD_BYTES && this.outgrown.get(sha256(first));
    if (former) return this.inputs.get(former);
    for (const length of [...this.heads.keys()].sort((a, b) => b - a)) {
      const id = length <= first.length && this.heads.get(length)?.get(sha256(first.subarray(0, length)));
      if (id) return this.inputs.get(id);
    }
    const namesake = this.inputs.get(this.lastByName.get(name) ?? '');
    if (!namesake) return undefined;
    const [start, end, crc] = namesake.piece.mark;
    return end <= first.length && crc32(first.subarray(start, end)) === crc ? namesake : undefined;
  }
}

/** A name for a unit of work that is the same whenever the same work is done. */
export const unitId = (...what: unknown[]): string => sha256(JSON.stringify(what)).slice(0, 16);

/** Rewrites are numbered, and only one writer can make a commit. So of two that overlap, one fails. */
export const rewriteId = (commits: readonly Commit[], later = 0): string =>
  unitId('compact', commits.filter(({ sorted }) => sorted).length + later);
