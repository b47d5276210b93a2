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
  readonly sequence: number;
  readonly reading: DatasetOptions;
}

const stampKey = (name: string, stamp: string, reading: DatasetOptions) => JSON.stringify([name, stamp, reading]);

export class Ledger {
  /** The highest of any commit. */
  sequence = 0;
  private readonly inputs = new Map<string, KnownInput>();
  /** Input ids by the length of their head, and then by its hash. */
  private readonly heads = new Map<number, Map<string, string>>();
  private readonly lastByName = new Map<string, string>();
  private readonly stamps = new Set<string>();

  constructor(commits: readonly Commit[] = []) {
    for (const commit of commits) this.add(commit);
  }

  add({ sequence, reading, pieces, finished }: Pick<Commit, 'sequence' | 'reading' | 'pieces' | 'finished'>): void {
    this.sequence = Math.max(this.sequence, sequence);
    for (const piece of pieces) {
      const before = this.inputs.get(piece.id);
      if (before) this.heads.get(before.piece.head[0])?.delete(before.piece.head[1]);
      this.inputs.set(piece.id, { piece, blocks: [...(before?.blocks ?? []), ...piece.blocks], sequence, reading });
      const [length, hash] = piece.head;
      this.heads.set(length, (this.heads.get(length) ?? new Map()).set(hash, piece.id));
      this.lastByName.set(piece.name, piece.id);
    }
    for (const { name, stamp } of finished) this.stamps.add(stampKey(name, stamp, reading));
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
