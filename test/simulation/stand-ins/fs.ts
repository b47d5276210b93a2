/** `node:fs` and `node:fs/promises`, as far as a dataset's writers use them. Each call in the dataset is one step. */
import { ROOT, world } from '../world.ts';

async function call<T>(name: string, isWrite: boolean, paths: string[], act: () => T): Promise<T> {
  if (!paths[0].startsWith(ROOT)) return act();
  return world.scheduler.step(`${name} ${paths.map((path) => path.slice(ROOT.length + 1)).join(' ')}`, isWrite, act);
}

/** Only Windows opens a file with these. */
export const constants = {};

export const stat = (path: string) => call('stat', false, [path], () => world.disk.stat(path));
export const lstat = stat;
export const readdir = (path: string) => call('readdir', false, [path], () => world.disk.readdir(path));
export const readFile = (path: string) => call('read', false, [path], () => world.disk.read(path));
export const mkdir = (path: string) => call('mkdir', true, [path], () => world.disk.mkdir(path));
export const rm = (path: string) => call('rm', true, [path], () => world.disk.remove(path));
export const unlink = rm;
export const rmdir = (path: string) => call('rmdir', true, [path], () => world.disk.rmdir(path));
export const link = (from: string, to: string) => call('link', true, [from, to], () => world.disk.link(from, to));
export const rename = (from: string, to: string) => call('rename', true, [from, to], () => world.disk.rename(from, to));
export const writeFile = (path: string, bytes: Uint8Array) =>
  call('write', true, [path], () => world.disk.write(path, bytes));

export function appendFile(path: string, bytes: Uint8Array, done?: (error?: unknown) => void) {
  const appending = call('append', true, [path], () => world.disk.append(path, bytes));
  return done ? void appending.then(() => done(), done) : appending;
}

/** Files are opened only to be synced, and a crash here is that of a process, which loses nothing that was written. */
export async function open(path: string) {
  world.disk.stat(path);
  return { sync: async () => {}, close: async () => {} };
}

export function createReadStream(): never {
  throw new Error('The simulation reads only whole files');
}

function synchronous(): never {
  throw new Error('The simulation has no synchronous calls');
}

export {
  synchronous as closeSync,
  synchronous as fstatSync,
  synchronous as openSync,
  synchronous as readSync,
  synchronous as rmSync,
};
