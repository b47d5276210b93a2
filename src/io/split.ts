/** An archive that `split` has cut into `day.tar.aa`, `day.tar.ab` and so on is read as the one file `day.tar`. */
import { WakelineError } from '../errors.ts';
import { Damage } from './damage.ts';
import type { FoundFile } from './names.ts';
import { isSeekable, type Source, type StoredBytes, StoredSource } from './source.ts';

const PART = /\.(?:tar(?:\.(?:gz|bz2|xz|zst))?|tgz|zip|7z)\.[a-z]{2}$/;
/**
 * These endings usually name a compression, as in `day.tar.gz`. They count as parts only if all the parts before them
 * (`aa`, `ab` and so on) are there too.
 */
const CODECS = new Set(['br', 'bz', 'gz', 'lz', 'sz', 'xz']);
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const suffixAt = (index: number): string => LETTERS[Math.floor(index / 26)] + LETTERS[index % 26];
const suffixOf = (name: string): string => name.slice(-2);
const wholeOf = (name: string): string => name.slice(0, -3);

/** Lists the files named `whole`, a dot and two more characters. `part` is the one that is already known. */
export type PartFinder = (whole: string, part: FoundFile) => Promise<FoundFile[]>;

/**
 * Replaces the parts of each split archive with one entry. Naming one part is enough to find all those in its folder.
 */
export async function joinParts(files: readonly FoundFile[], findParts: PartFinder): Promise<FoundFile[]> {
  const joined: FoundFile[] = [];
  const taken = new Set<string>();
  for (const file of files) {
    if (taken.has(file.identity)) continue;
    const mayBePart = PART.test(file.name) && file.size !== undefined;
    const isCodec = CODECS.has(suffixOf(file.name));
    const parts = mayBePart && !isCodec ? partsAmong(await findParts(wholeOf(file.name), file)) : [];
    for (const { identity } of parts) taken.add(identity);
    joined.push(parts.length > 0 ? archiveOf(parts) : file);
  }
  return joined;
}

const partsAmong = (files: readonly FoundFile[]): FoundFile[] =>
  files
    .filter(({ name, size }) => PART.test(name) && size !== undefined)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .filter(({ name }, index) => !CODECS.has(suffixOf(name)) || suffixOf(name) === suffixAt(index));

function archiveOf(parts: readonly FoundFile[]): FoundFile {
  const [{ name: first, identity, exclusion }] = parts;
  const name = wholeOf(first);
  const size = parts.reduce((sum, part) => sum + (part.size ?? 0), 0);
  const gap = parts.findIndex((part, index) => suffixOf(part.name) !== suffixAt(index));
  const lacks = (index: number) => `its part ${name}.${suffixAt(index)}. Put all parts in one folder, and run again.`;
  return {
    name,
    firstPart: first,
    identity,
    exclusion,
    size,
    stamp: parts.map(({ stamp }) => stamp).join('+'),
    cutShortMessage: `${name} is cut short. Either ${parts.at(-1)?.name} is not whole, or it lacks ${lacks(parts.length)}`,
    async open() {
      if (gap >= 0) throw new WakelineError('input', `${name} lacks ${lacks(gap)}`);
      return new StoredSource(storedIn(parts, size));
    },
  };
}

/** The bytes of all parts. One of them is open at a time. */
function storedIn(parts: readonly FoundFile[], size: number): StoredBytes {
  let open: { part: FoundFile; source: Source } | undefined;
  const close = async () => {
    const source = open?.source;
    open = undefined;
    await source?.close();
  };
  return {
    size,
    close,
    async read(target, position) {
      let [index, offset] = [0, position];
      for (; index < parts.length && offset >= (parts[index].size ?? 0); index++) offset -= parts[index].size ?? 0;
      const part = parts.at(index);
      if (!part) return 0;
      if (open?.part !== part) {
        await close();
        open = { part, source: await part.open() };
      }
      const { source } = open;
      // The parts after one that has grown would be read at the wrong offsets.
      if (!isSeekable(source) || source.size !== part.size) {
        throw new Damage(`has a part that is still being written, ${part.name}. Run again when it is whole.`);
      }
      if (source.position !== offset) source.seek(offset);
      return source.read(target.subarray(0, source.size - offset));
    },
  };
}
