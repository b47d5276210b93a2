/**
 * A journal's folder:
 *
 *   lock, flock                       locked by the kernel for as long as a capture runs
 *   state.json                        what must outlive the segments
 *   0000000012-20260714T020500Z.open  the segment that is being written
 *   0000000011-20260714T020000Z.wlj   a closed one, which waits to be converted
 *   .trial/                           a scratch dataset, while a segment that failed is tried alone
 *   kept/                             converted ones, with --keep-journal
 */

import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { explain, WakelineError } from '../errors.ts';
import { removeFile, renameFile } from '../io/busy-files.ts';
import { makeFolder } from '../io/folders.ts';
import { ignoring, syncFolder } from '../io/local-store.ts';
import type { Position } from './frames.ts';
import { JOURNAL_VERSION } from './header.ts';
import { type Lock, lockFolder } from './lock.ts';

/** How far a feed has been recorded. */
export interface FeedProgress {
  readonly offset: number;
  readonly positions: readonly Position[];
}

interface State {
  readonly version: number;
  /** The sequence number of the last closed segment. */
  sequence: number;
  /** By the feed's name. */
  readonly feeds: Record<string, FeedProgress>;
}

const SEGMENT = /^\d{10}-\d{8}T\d{6}Z\.(open|wlj)$/;

const sequenceOf = (path: string): number => Number.parseInt(basename(path), 10);

export class JournalFolder {
  readonly path: string;
  private readonly lock: Lock;
  private readonly state: State;
  private sequence = 0;

  private constructor(path: string, lock: Lock, state: State) {
    this.path = path;
    this.lock = lock;
    this.state = state;
  }

  /** Refuses a journal that another capture has. */
  static async open(path: string): Promise<JournalFolder> {
    let lock: Lock | undefined;
    try {
      await makeFolder(path);
      lock = await lockFolder(path);
      if (!lock) {
        const remedy = 'To record a second feed, give it a --journal of its own.';
        throw new WakelineError('conflict', `Another capture is running on the journal ${path}. ${remedy}`);
      }
      return new JournalFolder(path, lock, await readState(join(path, 'state.json')));
    } catch (error) {
      await lock?.close();
      throw explain('output', `Cannot use the journal ${path}`, error);
    }
  }

  /** A temporary folder for trial conversions. The journal's lock keeps other captures out of it. */
  get scratch(): string {
    return join(this.path, '.trial');
  }

  reached(feed: string): FeedProgress {
    return this.state.feeds[feed] ?? { offset: 0, positions: [] };
  }

  /** The paths of the segments that are being written, or of the closed ones, oldest first. */
  async list(kind: 'open' | 'wlj'): Promise<string[]> {
    const names = (await readdir(this.path)).filter((name) => SEGMENT.exec(name)?.[1] === kind);
    return names.sort().map((name) => join(this.path, name));
  }

  /** Creates the next segment atomically, with `start` as its first bytes. Returns its path. */
  async create(start: Uint8Array): Promise<string> {
    this.sequence = 1 + Math.max(this.sequence, this.state.sequence);
    const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
    return this.replace(`${String(this.sequence).padStart(10, '0')}-${time}.open`, start);
  }

  /**
   * Closes a synced segment by renaming it from .open to .wlj. The feed's progress is saved to state.json first,
   * because the converter may delete the segment at any time after the rename.
   */
  async seal(path: string, feed?: { readonly name: string; readonly reached: FeedProgress }): Promise<void> {
    this.state.sequence = Math.max(this.state.sequence, sequenceOf(path));
    if (feed) this.state.feeds[feed.name] = feed.reached;
    await this.replace('state.json', `${JSON.stringify(this.state)}\n`);
    await renameFile(path, path.replace(/open$/, 'wlj'));
    // Make the rename durable. If a power cut undid it, recovery would append to a segment that is already converted.
    await syncFolder(this.path);
  }

  /** Deletes a segment whose rows are in the output, or with `keep` moves it to kept/. */
  async retire(path: string, keep: boolean): Promise<void> {
    if (!keep) return removeFile(path);
    await makeFolder(join(this.path, 'kept'));
    await renameFile(path, join(this.path, 'kept', basename(path)));
  }

  /** Releases the lock. */
  close(): Promise<void> {
    return this.lock.close();
  }

  private async replace(name: string, data: Uint8Array | string): Promise<string> {
    const [draft, path] = [join(this.path, '.draft'), join(this.path, name)];
    await writeFile(draft, data, { flush: true });
    await renameFile(draft, path);
    await syncFolder(this.path);
    return path;
  }
}

async function readState(path: string): Promise<State> {
  const text = await readFile(path, 'utf8').catch(ignoring('ENOENT'));
  const state: State = text === undefined ? { version: JOURNAL_VERSION, sequence: 0, feeds: {} } : JSON.parse(text);
  if (state.version <= JOURNAL_VERSION) return state;
  throw new WakelineError('input', `${path} has journal version ${state.version}. Upgrade Wakeline.`);
}
