/**
 * What `--dedupe` remembered at the end of each input, so that a later run goes on exactly where this one stopped.
 * It is kept beside the commits, not in them, since only an input's latest is needed and commits stay for ever.
 */
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { explain } from '../errors.ts';
import type { Store } from '../io/store.ts';
import { type Commit, type Piece, RECENT_FOLDER } from './commit.ts';
import { newStagingFolder } from './staging.ts';

const pathOf = (name: string) => `${RECENT_FOLDER}/${name}.bin`;

export class RecentFiles {
  private readonly store: Store;
  private readonly byInput = new Map<string, NonNullable<Piece['recent']>>();
  /** Files that hold what some input has since moved on from. */
  private readonly superseded = new Set<string>();

  constructor(store: Store, commits: readonly Commit[]) {
    this.store = store;
    for (const { pieces } of commits) this.note(pieces);
  }

  async recall(input: string): Promise<Uint8Array | undefined> {
    const place = this.byInput.get(input);
    if (!place) return undefined;
    const [name, start, end, crc] = place;
    try {
      const bytes = await this.store.read(pathOf(name), { start, end });
      if (crc32(bytes) !== crc) throw new Error('it is damaged');
      return bytes;
    } catch (error) {
      const need = `--dedupe needs ${this.store.location}/${pathOf(name)} to go on. Restore it, or add --overwrite`;
      throw explain('input', need, error);
    }
  }

  /** Stores the lists of one commit's pieces, by input, and gives the pieces with their places. */
  async save(pieces: readonly Piece[], lists: ReadonlyMap<string, Uint8Array>): Promise<readonly Piece[]> {
    const lastOf = new Map(pieces.map((piece) => [piece.feed ?? piece.id, piece]));
    const listOf = new Map([...lastOf].map(([input, piece]) => [piece, lists.get(input)]));
    const own = pieces.map((piece) => listOf.get(piece) ?? new Uint8Array(0));
    const bytes = Buffer.concat(own);
    if (bytes.length === 0) return pieces;
    // Named by its content, so that work which is done twice leaves one file.
    const digest = createHash('sha256').update(JSON.stringify(pieces)).update(bytes);
    const name = digest.digest('hex').slice(0, 32);
    await this.store.create(pathOf(name), bytes, newStagingFolder());
    let end = 0;
    return pieces.map((piece, index) => {
      const start = end;
      end += own[index].length;
      return end > start ? { ...piece, recent: [name, start, end, crc32(own[index])] } : piece;
    });
  }

  /** Takes in a commit that stands, and removes the files that no input needs any more. */
  async settle({ pieces }: Commit): Promise<void> {
    this.note(pieces);
    if (this.superseded.size === 0) return;
    const unused = new Set(this.superseded);
    this.superseded.clear();
    for (const [name] of this.byInput.values()) unused.delete(pathOf(name));
    const stored = await this.store.list(RECENT_FOLDER);
    await this.store.remove(stored.map(({ path }) => path).filter((path) => unused.has(path)));
  }

  private note(pieces: readonly Piece[]): void {
    for (const { id, feed, recent } of pieces) {
      if (!recent) continue;
      const before = this.byInput.get(feed ?? id);
      if (before) this.superseded.add(pathOf(before[0]));
      this.byInput.set(feed ?? id, recent);
    }
  }
}
