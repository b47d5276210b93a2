import picomatch from 'picomatch';
import { WakelineError } from '../errors.ts';
import { EXCLUDED, type Exclusion } from './exclusion.ts';
import {
  type FoundFile,
  inputIsOutputError,
  isGlob,
  isHiddenOrMetadata,
  isOutput,
  isS3,
  type Listing,
  noFilesError,
} from './names.ts';
import { type Bucket, openBucket, type S3Object } from './s3-bucket.ts';
import { ChunkSource, type StoredBytes, StoredSource } from './source.ts';

const withoutSlash = (key: string): string => key.replace(/\/+$/, '');

/** The objects of an `s3://` URL: the one with that key, else those below it, else those that it matches as a glob. */
export async function findInS3(url: string, outputUrl: string | undefined, exclusion: Exclusion): Promise<Listing> {
  const { bucket, key } = await openBucket(url);
  const target = outputUrl !== undefined && isS3(outputUrl) ? await openBucket(outputUrl) : undefined;
  const output = target?.bucket.name === bucket.name ? withoutSlash(target.key) : undefined;
  if (withoutSlash(key) === output) throw inputIsOutputError(url);

  let base = key;
  let objects = await bucket.at(key);
  if (objects.length === 0 && isGlob(key)) {
    base = key.slice(0, key.lastIndexOf('/', key.search(/[*?[{]/)) + 1);
    const matches = picomatch([withoutSlash(key), `${withoutSlash(key)}/**`]);
    objects = (await bucket.list(key.slice(0, key.search(/[*?[{]/)))).filter((object) => matches(object.key));
  } else if (objects.length === 0) {
    throw new WakelineError('input', `There is no object at or below ${url}. For keys that start so, add a *.`);
  } else if (exclusion.has(url)) {
    return [EXCLUDED];
  }

  const isInOutput = withoutSlash(base) !== output && isOutput(base, output);
  const found = objects
    .filter((object) => !object.key.slice(base.length).split('/').some(isHiddenOrMetadata))
    .filter((object) => isInOutput || !isOutput(object.key, output));
  if (found.length === 0) throw noFilesError(url);
  const inside = exclusion.within(bucket.url(base));
  const files = found.map((object) => fileOf(bucket, object, inside));
  return files.map((file) => (inside.has(file.name) ? EXCLUDED : file));
}

/** The objects beside a split archive that may be its parts. */
export async function findPartsInS3(whole: string, exclusion: Exclusion): Promise<FoundFile[]> {
  const { bucket, key } = await openBucket(whole);
  return (await bucket.list(`${key}.`))
    .filter((object) => object.key.slice(0, -3) === key && !exclusion.has(bucket.url(object.key)))
    .map((object) => fileOf(bucket, object, exclusion));
}

const fileOf = (bucket: Bucket, object: S3Object, exclusion: Exclusion): FoundFile => ({
  name: bucket.url(object.key),
  identity: bucket.url(object.key),
  size: object.size,
  stamp: `${object.size}:${object.etag ?? object.modified}`,
  exclusion,
  open: async () => new StoredSource(storedAs(bucket, object)),
});

/** Reads in order share one download. A jump starts another, by range. */
function storedAs(bucket: Bucket, { key, size, etag }: S3Object): StoredBytes {
  let download: ChunkSource | undefined;
  return {
    size,
    async read(target, position) {
      if (position >= size) return 0;
      if (download?.position !== position) {
        await download?.close();
        download = new ChunkSource(bucket.download(key, { start: position, etag }));
        download.position = position;
      }
      // The network gives a few kilobytes at a time, and the stages after us want more.
      let filled = 0;
      while (filled < target.length) {
        const count = await download.read(target.subarray(filled));
        if (count === 0) break;
        filled += count;
      }
      return filled;
    },
    close: async () => download?.close(),
  };
}
