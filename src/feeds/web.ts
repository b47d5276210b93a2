/** Shared by the HTTP and WebSocket feeds: parsing a URL that may hold secrets, and describing an HTTP error. */
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import { unescape as percentDecoded } from 'node:querystring';
import { refuse } from '../errors.ts';
import { VERSION } from '../version.ts';
import { RetryLater } from './reconnect.ts';
import { KEY_LIKE, secretsAmong } from './secrets.ts';

export interface Endpoint {
  /** Without the user and the password, which are in `headers`. */
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  /** Without the user, the password, the query, and any part of the path that looks like a key. */
  readonly name: string;
  readonly secrets: readonly string[];
}

/** Parses a feed's URL. An error message never quotes it, since it may hold a password. */
export function endpointOf(text: string, example: string): Endpoint {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A password with a bare / or # would be taken for a port and a path.
  if (url?.hash !== '' || url.pathname.includes('@')) {
    refuse(`Give a URL such as ${example}. In a password or a path, write / as %2F, # as %23, ? as %3F and @ as %40.`);
  }
  const [user, password] = [url.username, url.password].map((part) => percentDecoded(part));
  const login = user || password ? Buffer.from(`${user}:${password}`).toString('base64') : '';
  url.username = url.password = '';
  const query = url.search.slice(1);
  const typedPairs = query.split('&').map((pair) => pair.split(/=(.*)/));
  return {
    url,
    headers: { 'user-agent': `wakeline/${VERSION}`, ...(login && { authorization: `Basic ${login}` }) },
    name: `${url.origin}${url.pathname.replace(KEY_LIKE, '***').replace(/^\/$/, '')}`,
    secrets: [password || user, login, ...secretsAmong([...url.searchParams, ...typedPairs, ['', url.pathname]])],
  };
}

/** The error for an unsuccessful HTTP status. It leaves out the server's own text, which may repeat a key. */
export function refusalOf({ statusCode = 0, headers }: IncomingMessage): RetryLater {
  const remedy = statusCode >= 300 && statusCode < 400 ? ', so give the URL that it leads to' : '';
  const status = `${statusCode} ${STATUS_CODES[statusCode] ?? ''}`.trim();
  // Retry-After is seconds or a date (RFC 9110, 10.2.3). A date is on the server's clock, which may differ from ours.
  const asked = headers['retry-after'] ?? '';
  const now = Date.parse(headers.date ?? '') || Date.now();
  const pauseMs = /^\d+(\.\d+)?$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - now;
  return new RetryLater(`the server answered ${status}${remedy}`, pauseMs || 0);
}
