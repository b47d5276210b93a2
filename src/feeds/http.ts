/** A feed over HTTP. It is either one endless response, or with `--poll` a document that is fetched repeatedly. */
import { get as getHttp, type IncomingMessage } from 'node:http';
import { get as getHttps } from 'node:https';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { systemCode } from '../errors.ts';
import { MAX_DOCUMENT_BYTES } from '../formats/archives/json-framing.ts';
import { pause } from '../retry.ts';
import { DocumentChanges } from './document-changes.ts';
import type { Feed, FeedOptions } from './feed.ts';
import { readStream } from './read-stream.ts';
import { type Connection, KEEP_ALIVE_MS, keepConnected } from './reconnect.ts';
import { masking } from './secrets.ts';
import { type Endpoint, endpointOf, refusalOf } from './web.ts';

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;
const NEEDS_POLL = 'the answer is a document and not a stream, so add --poll';
const TOO_LARGE = `the document is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB`;

export function httpFeed(text: string, options: FeedOptions): Feed {
  const endpoint = endpointOf(text, 'http://receiver/data/aircraft.json');
  const { poll } = options;
  return {
    name: endpoint.name,
    run(recorder, signal) {
      const changes = new DocumentChanges(recorder.positions());
      const receive = (connection: Connection) =>
        poll ? pollDocument(endpoint, poll, changes, connection) : receiveStream(endpoint, changes, connection);
      return keepConnected(receive, options, masking(recorder, endpoint.secrets), signal);
    },
  };
}

async function receiveStream(endpoint: Endpoint, changes: DocumentChanges, connection: Connection): Promise<string> {
  const response = await request(endpoint, 'identity', connection);
  // A short or gzipped response is a document. Treating it as a stream would record all its rows again on each
  // reconnection, so record only what is new, and ask for --poll.
  if (Number(response.headers['content-length']) <= MAX_DOCUMENT_BYTES || isGzip(response)) {
    await recordDocument(response, changes, connection);
    return NEEDS_POLL;
  }
  let isFirst = true;
  await readBody(response, connection, (bytes) => {
    // A proxy may send an aircraft.json without its length.
    const isSnapshot = isFirst && /"aircraft"\s*:\s*\[/.test(bytes.toString('latin1', 0, 1024));
    isFirst = false;
    if (isSnapshot) connection.close(NEEDS_POLL);
    else if (!connection.signal.aborted) connection.recorder.chunk(bytes);
  });
  return 'the server ended its answer';
}

async function pollDocument(endpoint: Endpoint, seconds: number, changes: DocumentChanges, connection: Connection) {
  for (;;) {
    const due = performance.now() + seconds * 1000;
    await recordDocument(await request(endpoint, 'gzip', connection), changes, connection);
    connection.expectNothing();
    await connection.recorder.room();
    await pause(Math.max(0, due - performance.now()), connection.signal);
    if (connection.signal.aborted) return 'stopped';
  }
}

/** Records what is new in a document. An incomplete download is discarded, since the next poll fetches it all again. */
async function recordDocument(response: IncomingMessage, changes: DocumentChanges, connection: Connection) {
  const chunks: Buffer[] = [];
  let size = 0;
  await readBody(response, connection, (bytes) => {
    size += bytes.length;
    if (size > MAX_DOCUMENT_BYTES) connection.close(TOO_LARGE);
    else chunks.push(bytes);
  });
  connection.signal.throwIfAborted();
  const body = Buffer.concat(chunks);
  const { bytes, position } = changes.take(isGzip(response) ? await unpack(body) : body);
  connection.recorder.message(bytes, { position });
}

const isGzip = ({ headers }: IncomingMessage): boolean => /gzip/i.test(headers['content-encoding'] ?? '');

const unpack = (body: Buffer): Promise<Buffer> =>
  promisify(gunzip)(body, { maxOutputLength: MAX_DOCUMENT_BYTES }).catch((error) => {
    throw new Error(systemCode(error) === 'ERR_BUFFER_TOO_LARGE' ? TOO_LARGE : "the document's gzip is damaged");
  });

const readBody = (response: IncomingMessage, connection: Connection, take: (bytes: Buffer) => void): Promise<void> =>
  readStream(response, connection, take).catch((error) => {
    throw systemCode(error) === 'ECONNRESET' ? new Error('the connection broke in the middle of the answer') : error;
  });

/** Sends a GET, follows safe redirects, and returns a successful response whose body has not been read yet. */
async function request(endpoint: Endpoint, encoding: string, connection: Connection): Promise<IncomingMessage> {
  const headers = { ...endpoint.headers, 'accept-encoding': encoding };
  for (let [url, redirects] = [endpoint.url, 0]; ; redirects++) {
    connection.expectAnswer();
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const get = url.protocol === 'https:' ? getHttps : getHttp;
      // Each request has its own connection, since a server may close an idle one just as the next poll uses it.
      get(url, { headers, agent: false, signal: connection.signal }, resolve)
        .on('socket', (socket) => socket.setKeepAlive(true, KEEP_ALIVE_MS))
        .on('error', reject)
        // A stream may send no headers until it has a record, so from here on the idle timeout applies.
        .on('finish', () => connection.expectData());
    });
    const { statusCode = 0 } = response;
    if (statusCode >= 200 && statusCode < 300) {
      connection.connected();
      return response;
    }
    response.destroy();
    const next = REDIRECTS.includes(statusCode) && redirects < MAX_REDIRECTS && safeRedirect(url, response);
    if (!next) throw refusalOf(response);
    url = next;
  }
}

/** Where a redirect leads, if it is safe to send the password there: the same origin, or the same host over TLS. */
function safeRedirect(from: URL, { headers: { location } }: IncomingMessage): URL | undefined {
  if (!location || !URL.canParse(location, from.href)) return undefined;
  const to = new URL(location, from);
  return /^https?:$/.test(to.protocol) && [from.origin, `https://${from.host}`].includes(to.origin) ? to : undefined;
}
