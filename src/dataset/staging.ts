/** Files wait in a staging folder until their commit exists. A folder's name says which process it belongs to. */
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { posix } from 'node:path';
import { systemCode } from '../errors.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { type Commit, type Part, STAGING_FOLDER } from './commit.ts';
import { sha256 } from './ledger.ts';
import { readCommits } from './manifest.ts';

const HOST = sha256(hostname()).slice(0, 8);
/** Tells this process from an earlier one with the same id, as a restarted container has. */
const TOKEN = randomBytes(4).toString('hex');

/** We cannot see whether a process on another machine lives, so its files are kept this long. */
const FOREIGN_GRACE_MS = 24 * 3600 * 1000;

export function newStagingFolder(): string {
  return `${STAGING_FOLDER}/${HOST}-${process.pid}-${TOKEN}-${randomBytes(4).toString('hex')}`;
}

export const stagedPath = (staging: string, index: number): string => `${staging}/${index}.tmp`;

/** Whether the process that staged this file has ended. */
export function isAbandoned({ path, modified }: StoredFile): boolean {
  const [host, pid, token] = posix.basename(posix.dirname(path)).split('-');
  if (host !== HOST) return Date.now() - modified > FOREIGN_GRACE_MS;
  if (Number(pid) === process.pid) return token !== TOKEN;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}

/** Of a commit that is under way, the parts that are neither staged nor in place, since someone has deleted them. */
export async function lostParts(store: Store, { staging, parts }: Commit): Promise<Part[]> {
  // Files move from the first place to the second, so one that is on its way is seen in either.
  const staged = new Set((await store.list(staging)).map(({ path }) => path));
  const lost: Part[] = [];
  for (const [index, part] of parts.entries()) {
    if (!staged.has(stagedPath(staging, index)) && (await store.list(part.path)).length === 0) lost.push(part);
  }
  if (lost.length === 0) return lost;
  const replaced = new Set((await readCommits(store)).flatMap(({ removes }) => removes));
  return lost.filter(({ path }) => !replaced.has(path));
}

/** Carries a commit out, if any of its parts is still staged. */
export async function finishMoves(store: Store, commit: Commit): Promise<void> {
  if ((await store.list(commit.staging)).length > 0) await carryOut(store, commit);
}

/** Does what a commit says. Anyone may do it, at any time and more than once. */
export async function carryOut(store: Store, { staging, parts, removes }: Commit): Promise<void> {
  // Removing comes first, so that staged files are the sign of any unfinished commit.
  await store.remove(removes);
  const moves = parts.map(({ path }, index) => ({ from: stagedPath(staging, index), to: path }));
  await store.move(moves);
  await store.remove(moves.slice(0, 1).map(({ from }) => from));
}
