import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { CopyObjectCommand, DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { type Bucket, openBucket, responseMetadata } from './s3-bucket.ts';
import type { Store, StoredFile } from './store.ts';

const REQUESTS_AT_ONCE = 16;
const PRECONDITION_FAILED = 412;
/** S3's answer while another conditional write of the same key is under way. */
const CONFLICT = 409;
const MAX_CONFLICTS = 5;

let workRoot: string | undefined;

export async function openS3Store(url: string): Promise<Store> {
  const { bucket, key } = await openBucket(url);
  return new S3Store(url, bucket, key.replace(/\/+$/, ''));
}

class S3Store implements Store {
  readonly location: string;
  private readonly bucket: Bucket;
  private readonly root: string;
  private work: string | undefined;

  constructor(location: string, bucket: Bucket, root: string) {
    this.location = location;
    this.bucket = bucket;
    this.root = root;
  }

  async list(folder: string): Promise<StoredFile[]> {
    const objects = await this.bucket.at(this.keyOf(folder));
    const skipped = this.root === '' ? 0 : this.root.length + 1;
    return objects.map(({ key, size, modified }) => ({ path: key.slice(skipped), size, modified }));
  }

  async read(path: string, range?: { readonly start: number; readonly end: number }): Promise<Uint8Array> {
    if (range && range.end <= range.start) return new Uint8Array(0);
    return buffer(this.bucket.download(this.keyOf(path), range));
  }

  stream(path: string): Readable {
    return Readable.from(this.bucket.download(this.keyOf(path)), { objectMode: false });
  }

  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    let wasRepeated = false;
    for (let conflicts = 0; ; conflicts++) {
      try {
        await this.bucket.client.send(new PutObjectCommand({ ...this.objectAt(path), Body: bytes, IfNoneMatch: '*' }));
        return true;
      } catch (error) {
        const { httpStatusCode, attempts = 1 } = responseMetadata(error);
        wasRepeated ||= attempts > 1;
        // If the answer to an earlier attempt was lost, what stands in the way may be our own object.
        if (httpStatusCode === PRECONDITION_FAILED) return wasRepeated && !Buffer.compare(await this.read(path), bytes);
        if (httpStatusCode !== CONFLICT || conflicts === MAX_CONFLICTS) throw this.failure(path, error);
        await setTimeout(100 * 2 ** conflicts);
      }
    }
  }

  workFolder(folder: string): string {
    if (workRoot === undefined) {
      const made = mkdtempSync(join(tmpdir(), 'wakeline-'));
      process.once('exit', () => rmSync(made, { recursive: true, force: true }));
      workRoot = made;
    }
    this.work ??= mkdtempSync(join(workRoot, 's3-'));
    return join(this.work, folder);
  }

  async put(localFile: string, path: string): Promise<void> {
    const file = createReadStream(localFile, { highWaterMark: 2 ** 20 });
    try {
      await new Upload({ client: this.bucket.client, params: { ...this.objectAt(path), Body: file } }).done();
    } catch (error) {
      throw this.failure(path, error);
    } finally {
      file.destroy();
    }
    await rm(localFile);
  }

  async move(moves: readonly { readonly from: string; readonly to: string }[]): Promise<void> {
    await concurrently(moves, async ({ from, to }) => {
      const source = `${this.bucket.name}/${this.keyOf(from)}`.split('/').map(encodeURIComponent).join('/');
      try {
        await this.bucket.client.send(new CopyObjectCommand({ ...this.objectAt(to), CopySource: source }));
      } catch (error) {
        if (error instanceof Error && error.name === 'NoSuchKey') return;
        throw this.failure(to, error);
      }
      await this.remove([from]);
    });
  }

  async remove(paths: readonly string[]): Promise<void> {
    await concurrently(paths, async (path) => {
      const request = new DeleteObjectCommand(this.objectAt(path));
      await this.bucket.client.send(request).catch((error) => Promise.reject(this.failure(path, error)));
    });
  }

  private keyOf(path: string): string {
    return [this.root, path].filter((part) => part !== '').join('/');
  }

  private objectAt(path: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket.name, Key: this.keyOf(path) };
  }

  private failure(path: string, error: unknown): Error {
    return this.bucket.explain('output', this.keyOf(path), error);
  }
}

async function concurrently<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  for (let i = 0; i < items.length; i += REQUESTS_AT_ONCE) {
    await Promise.all(items.slice(i, i + REQUESTS_AT_ONCE).map(work));
  }
}
