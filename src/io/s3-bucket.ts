/** One bucket, through the AWS SDK with its usual credentials, region and endpoint. */

import { Readable } from 'node:stream';
import {
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  paginateListObjectsV2,
  S3Client,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import { type ErrorCode, messageOf, systemCode, WakelineError } from '../errors.ts';
import { signsRequests } from './s3-options.ts';

export interface S3Object {
  readonly key: string;
  readonly size: number;
  readonly modified: number;
  readonly etag?: string;
}

/** The SDK waits for ever by default. It tries each request three times, or `AWS_MAX_ATTEMPTS`. */
const TIME_LIMITS = { connectionTimeout: 10_000, socketTimeout: 60_000 };

/** How often in a row a download may break without having given a byte. */
const MAX_BREAKS = 3;

const NOT_FOUND = 404;

/**
 * Settings for unsigned requests, for which the SDK has no option. The empty credentials stop it from looking for real
 * ones, and the signer returns each request unchanged.
 */
const UNSIGNED: S3ClientConfig = {
  credentials: { accessKeyId: '', secretAccessKey: '' },
  signer: { sign: async (request) => request },
};

/**
 * Turns the SDK's checksum headers off, unless the user has set this environment variable; undefined leaves the SDK to
 * read it. Some S3-compatible servers refuse those headers, or answer that the signature is wrong. A signed upload is
 * still checked without them, by the SHA-256 in its signature.
 */
const checksumsUnlessSet = (variable: string) => (process.env[variable] ? undefined : 'WHEN_REQUIRED');

/** One client for signed requests (`true`) and one for unsigned ones (`false`). */
const clients = new Map<boolean, Promise<S3Client>>();

async function connect(signs: boolean): Promise<S3Client> {
  // Our SDK release is pinned, so its notice that later ones need a newer Node concerns no user.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const { config } = new S3Client({});
  const configured = config as { serviceConfiguredEndpoint?: () => Promise<string | undefined> };
  const isOtherServer = (await configured.serviceConfiguredEndpoint?.()) !== undefined;
  return new S3Client({
    // Any region will do to start with, since S3 redirects to the bucket's.
    region: await config.region().catch(() => 'us-east-1'),
    followRegionRedirects: true,
    // Other servers seldom have a host name for each bucket.
    forcePathStyle: isOtherServer,
    requestHandler: TIME_LIMITS,
    ...(isOtherServer && {
      requestChecksumCalculation: checksumsUnlessSet('AWS_REQUEST_CHECKSUM_CALCULATION'),
      responseChecksumValidation: checksumsUnlessSet('AWS_RESPONSE_CHECKSUM_VALIDATION'),
    }),
    ...(!signs && UNSIGNED),
  });
}

/** The bucket of an `s3://` URL, and the key in it, which is taken as written. */
export async function openBucket(url: string): Promise<{ bucket: Bucket; key: string }> {
  const [, name, key = ''] = /^s3a?:\/\/([^/]+)(?:\/(.*))?$/is.exec(url) ?? [];
  if (!name) throw new WakelineError('usage', `${url} names no bucket. Write s3://bucket/path.`);
  if (name.includes('@')) {
    const remedy = 'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE.';
    throw new WakelineError('usage', `An s3:// URL takes no key or password. ${remedy}`);
  }
  const signs = signsRequests();
  const client = clients.get(signs) ?? connect(signs);
  clients.set(signs, client);
  return { bucket: new Bucket(await client, name), key };
}

/** What the SDK adds to the error of a request. */
export const responseMetadata = (error: unknown): { httpStatusCode?: number; attempts?: number } =>
  (error as { $metadata?: object } | undefined)?.$metadata ?? {};

export class Bucket {
  readonly client: S3Client;
  readonly name: string;

  constructor(client: S3Client, name: string) {
    this.client = client;
    this.name = name;
  }

  url(key: string): string {
    return `s3://${this.name}/${key}`;
  }

  /** The object with this very key, if there is one, else all objects below it. */
  async at(key: string): Promise<S3Object[]> {
    if (key === '' || key.endsWith('/')) return this.list(key);
    const object = await this.head(key);
    return object ? [object] : this.list(`${key}/`);
  }

  private async head(key: string): Promise<S3Object | undefined> {
    try {
      const head = await this.client.send(new HeadObjectCommand({ Bucket: this.name, Key: key }));
      return { key, size: head.ContentLength ?? 0, modified: Number(head.LastModified), etag: head.ETag };
    } catch (error) {
      const status = responseMetadata(error).httpStatusCode;
      if (status === NOT_FOUND) return undefined;
      if (status === undefined || status >= 500) throw this.explain('input', key, error);
      // The object may well exist: 403 can mean that we may not read it, and 400 that it is in an opt-in region.
      return this.listed(key);
    }
  }

  /** Looks for an object in the listing, where a key comes before all others that start with it. */
  private async listed(key: string): Promise<S3Object | undefined> {
    try {
      const page = await this.client.send(new ListObjectsV2Command({ Bucket: this.name, Prefix: key, MaxKeys: 1 }));
      const { Key, Size: size = 0, LastModified, ETag: etag } = page.Contents?.[0] ?? {};
      return Key === key ? { key, size, modified: Number(LastModified), etag } : undefined;
    } catch (error) {
      // The credentials may allow only the folder `key/`, which the caller lists next. If they do not allow that
      // either, the error is reported then.
      if (error instanceof Error && error.name === 'AccessDenied') return undefined;
      throw this.explain('input', key, error);
    }
  }

  /** The objects whose keys start with `prefix`, sorted, without the empty ones that stand for folders. */
  async list(prefix: string): Promise<S3Object[]> {
    const objects: S3Object[] = [];
    try {
      for await (const page of paginateListObjectsV2({ client: this.client }, { Bucket: this.name, Prefix: prefix })) {
        for (const { Key: key, Size: size = 0, LastModified, ETag: etag } of page.Contents ?? []) {
          if (key && !key.endsWith('/')) objects.push({ key, size, modified: Number(LastModified), etag });
        }
      }
    } catch (error) {
      throw this.explain('input', prefix, error);
    }
    return objects.sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** The names of the first thousand objects directly in the folder `prefix`, for the cost of one request. */
  async firstNames(prefix: string): Promise<string[]> {
    const request = new ListObjectsV2Command({ Bucket: this.name, Prefix: prefix, Delimiter: '/' });
    const page = await this.client.send(request).catch((error) => Promise.reject(this.explain('input', prefix, error)));
    return page.Contents?.map(({ Key = '' }) => Key.slice(prefix.length)) ?? [];
  }

  /**
   * An object's bytes from `start` up to `end`. A broken download is resumed where it stopped, and the ETag makes sure
   * that it is still the same version of the object.
   */
  async *download(key: string, from: { start?: number; end?: number; etag?: string } = {}): AsyncGenerator<Uint8Array> {
    let { start = 0, etag } = from;
    const last = from.end === undefined ? '' : from.end - 1;
    for (let breaks = 0; ; ) {
      const range = start > 0 || last !== '' ? `bytes=${start}-${last}` : undefined;
      const request = new GetObjectCommand({ Bucket: this.name, Key: key, Range: range, IfMatch: etag });
      const response = await this.client
        .send(request)
        .catch((error) => Promise.reject(this.explain('input', key, error)));
      const end = start + (response.ContentLength ?? Number.POSITIVE_INFINITY);
      etag = response.ETag;
      try {
        if (response.Body instanceof Readable) {
          for await (const chunk of response.Body) {
            start += chunk.length;
            breaks = 0;
            yield chunk;
          }
        }
        return;
      } catch (error) {
        // With every byte given, what failed is the object's checksum.
        if (++breaks === MAX_BREAKS || start >= end) throw this.explain('input', key, error);
      }
    }
  }

  /** An error of the SDK as ours, with its cause in plain words. */
  explain(code: Extract<ErrorCode, 'input' | 'output'>, key: string, error: unknown): Error {
    if (error instanceof WakelineError) return error;
    const [isService, words] = this.causeOf(error);
    const message = `Cannot ${code === 'input' ? 'read' : 'write'} ${this.url(key)}: ${words}`;
    return new WakelineError(isService ? 'dependency' : code, message, { cause: error });
  }

  private causeOf(error: unknown): [isService: boolean, words: string] {
    const name = error instanceof Error ? error.name : '';
    switch (name) {
      case 'NoSuchBucket':
        return [false, `there is no bucket "${this.name}". Check its name, or create it.`];
      case 'NoSuchKey':
        return [false, 'there is no such object.'];
      case 'PreconditionFailed':
        return [false, 'it was replaced while it was being read. Run again.'];
      case 'AccessDenied':
        return signsRequests()
          ? [false, 'access is denied. Check what the credentials may do.']
          : [false, 'access is denied without credentials. Leave out --no-sign-request.'];
      case 'IllegalLocationConstraintException':
        return [false, "the bucket is in another region. Set AWS_REGION to the bucket's."];
      case 'CredentialsProviderError':
        return [
          true,
          'no AWS credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE. ' +
            'For a public bucket, add --no-sign-request.',
        ];
      case 'InvalidAccessKeyId':
      case 'SignatureDoesNotMatch':
      case 'ExpiredToken':
        return [true, `the server refuses the credentials (${name}). Check or renew them.`];
    }
    const code = String(systemCode(error));
    const isGone = name === 'TimeoutError' || /^E(CONN|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOST|NET)/.test(code);
    if (!isGone) return [false, messageOf(error)];
    const how = code.startsWith('E') ? code : 'timed out';
    return [true, `the S3 server does not answer (${how}). Check the network and AWS_ENDPOINT_URL, and run again.`];
  }
}
