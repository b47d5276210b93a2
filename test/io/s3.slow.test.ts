/** Against a small S3 on loopback, which can refuse what Amazon's and other servers refuse. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { compact, convert, info, read, verify } from '../../src/index.ts';
import { wakeline } from '../support/command.ts';
import { fixture, scratch } from '../support/files.ts';

const SBS = fixture('sbs/readsb.sbs');
const objects = new Map();
let requests;
/** Gives the status and the code with which a request is refused, if it is. */
let refusal;

function listing(query) {
  const keys = [...objects.keys()].filter((key) => key.startsWith(query.get('prefix'))).sort();
  const entries = keys
    .slice(0, Number(query.get('max-keys') ?? 1000))
    .map((key) => `<Key>${key}</Key><Size>${objects.get(key).length}</Size>`)
    .map((entry) => `<Contents>${entry}<LastModified>${new Date().toISOString()}</LastModified></Contents>`);
  return `<ListBucketResult>${entries.join('')}</ListBucketResult>`;
}

const server = createServer(async (request, response) => {
  const { method, headers } = request;
  const { pathname, searchParams: query } = new URL(request.url, 'http://127.0.0.1');
  const keyIn = (path) => decodeURIComponent(path).replace(/^\/?lake\/?/, '');
  const [key, body] = [keyIn(pathname), await buffer(request)];
  const fail = (status, code) => response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
  requests.push(headers);
  const refused = refusal({ method, headers, prefix: query.get('prefix') });
  if (refused) return fail(...refused);
  if (query.has('list-type')) return response.end(listing(query));
  if (method === 'DELETE') {
    objects.delete(key);
    return response.writeHead(204).end();
  }
  if (method === 'PUT') {
    if (headers['if-none-match'] && objects.has(key)) return fail(412, 'PreconditionFailed');
    const source = headers['x-amz-copy-source'];
    if (source && !objects.has(keyIn(source))) return fail(404, 'NoSuchKey');
    objects.set(key, source ? objects.get(keyIn(source)) : body);
    return response.end(source && '<CopyObjectResult></CopyObjectResult>');
  }
  if (!objects.has(key)) return fail(404, 'NoSuchKey');
  const [, first = 0, last] = /(\d+)-(\d*)/.exec(headers.range ?? '') ?? [];
  const bytes = objects.get(key).subarray(Number(first), last ? Number(last) + 1 : undefined);
  response.writeHead(200, { 'content-length': bytes.length, 'last-modified': new Date().toUTCString() }).end(bytes);
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  const variables = {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
    AWS_ACCESS_KEY_ID: 'made-up',
    AWS_SECRET_ACCESS_KEY: 'made-up',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: join(scratch(), 'none'),
    AWS_SHARED_CREDENTIALS_FILE: join(scratch(), 'none'),
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
});
afterAll(() => {
  server.close();
  vi.unstubAllEnvs();
});
beforeEach(() => {
  objects.clear();
  requests = [];
  refusal = () => undefined;
});

const DENIED = [403, 'AccessDenied'];
const write = (output, options) => convert({ inputs: [SBS], output, threads: 1, ...options });

test.each([403, 400])('an object whose HEAD gives %i is not overwritten, and a new one is written', async (status) => {
  objects.set('old.parquet', Buffer.from('precious'));
  objects.set('new.parquet.bak', Buffer.from('another'));
  refusal = ({ method }) => method === 'HEAD' && [status, ''];
  await expect(write('s3://lake/old.parquet')).rejects.toMatchObject({ code: 'conflict' });
  expect(String(objects.get('old.parquet'))).toBe('precious');
  await write('s3://lake/new.parquet');
  expect(String(objects.get('new.parquet'))).toMatch(/^PAR1/);
});

test('nothing is written where neither a HEAD nor a listing is allowed', async () => {
  refusal = ({ method }) => method !== 'PUT' && DENIED;
  await expect(write('s3://lake/a.parquet')).rejects.toThrow('access is denied');
  expect(objects.size).toBe(0);
});

test('credentials that may list only one folder make a dataset in it', async () => {
  refusal = ({ method, prefix }) => (method === 'HEAD' || prefix?.startsWith('out/') === false) && DENIED;
  const { decoded } = await write('s3://lake/out');
  expect(decoded).toBeGreaterThan(0);
  expect(await write('s3://lake/out')).toMatchObject({ decoded: 0, skipped: 1 });
});

test('a server that knows no checksum headers is written and read', async () => {
  refusal = ({ headers }) => Object.keys(headers).some((name) => name.includes('checksum')) && [501, 'NotImplemented'];
  await write('s3://lake/out');
  expect((await verify('s3://lake/out')).faults).toEqual([]);
  const hashes = requests.map((headers) => headers['x-amz-content-sha256']);
  expect(hashes.filter((hash) => !/^[0-9a-f]{64}$/.test(hash))).toEqual([]);
});

test('the checksums can be asked for', async () => {
  const env = { AWS_REQUEST_CHECKSUM_CALCULATION: 'when_supported' };
  expect((await wakeline(['convert', SBS, '-o', 's3://lake/a.parquet'], { env })).code).toBe(0);
  expect(requests.some((headers) => 'x-amz-checksum-crc32' in headers)).toBe(true);
});

test('signRequest: false holds for all of a call, with its workers, and for no other call', async () => {
  const unsigned = { signRequest: false };
  objects.set('in.sbs', readFileSync(SBS));
  refusal = ({ headers }) => headers.authorization && DENIED;
  const { decoded } = await write('s3://lake/out', { inputs: ['s3://lake/in.sbs'], ...unsigned });
  await compact('s3://lake/out', { sort: true, threads: 1, ...unsigned });
  let rows = 0;
  for await (const batch of read('s3://lake/out', unsigned)) rows += batch.numRows;
  expect(rows).toBe(decoded);
  const both = await Promise.allSettled([info('s3://lake/out', unsigned), info('s3://lake/out')]);
  expect(both.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
});

test('--no-sign-request needs no credentials, and is suggested where there are none', async () => {
  await write('s3://lake/out');
  const env = { AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' };
  expect((await wakeline(['info', 's3://lake/out'], { env })).stderr).toContain('add --no-sign-request');
  for (const args of [['info'], ['raw'], ['schema', '--dataset']]) {
    const { code, stderr } = await wakeline([...args, 's3://lake/out', '--no-sign-request'], { env });
    expect(code, stderr).toBe(0);
  }
});
