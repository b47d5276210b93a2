/** A feed that connects to a WebSocket server. Each message holds whole records, as a datagram does. */
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type WebSocket from 'ws';
import { refuse, systemCode, WakelineError } from '../errors.ts';
import { MAX_DOCUMENT_BYTES } from '../formats/archives/json-framing.ts';
import { parse } from '../formats/columns/json-object.ts';
import type { Feed, FeedOptions } from './feed.ts';
import { type Connection, keepConnected } from './reconnect.ts';
import { masking, secretsInMessage } from './secrets.ts';
import { endpointOf, refusalOf } from './web.ts';

const MAX_SUBSCRIPTION_BYTES = 2 ** 20;

export async function webSocketFeed(text: string, options: FeedOptions): Promise<Feed> {
  const { url, headers, name, secrets } = endpointOf(text, 'wss://stream.aisstream.io/v0/stream');
  const subscription = options.subscribe === undefined ? '' : await readSubscription(options.subscribe);
  const { WebSocket } = await import('ws');
  // Text that is not UTF-8 is a reject like any other junk, and no reason to hang up.
  const open = () => new WebSocket(url, { headers, maxPayload: MAX_DOCUMENT_BYTES, skipUTF8Validation: true });
  return {
    name,
    run: (recorder, signal) =>
      keepConnected(
        (connection) => receive(open(), subscription, connection),
        options,
        masking(recorder, [...secrets, ...secretsInMessage(subscription)]),
        signal,
      ),
  };
}

/** An error message never quotes the path, since a user may pass the subscription itself, with its key, by mistake. */
async function readSubscription(path: string): Promise<string> {
  let bytes: Buffer;
  try {
    bytes = await buffer(createReadStream(path, { end: MAX_SUBSCRIPTION_BYTES }));
  } catch (error) {
    throw new WakelineError('input', `Cannot read the file that --subscribe names (${systemCode(error)}).`);
  }
  if (bytes.length > MAX_SUBSCRIPTION_BYTES) refuse('The file that --subscribe names is larger than 1 MiB.');
  // Windows PowerShell saves UTF-16. The decoder drops a byte order mark.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes).trim();
  if (/[\0\uFFFD]/.test(text)) refuse('The file that --subscribe names is not UTF-8 text. Save it as UTF-8.');
  // Check the JSON here. We never log the server's error text, so a typo would otherwise be hard to find.
  if (text.startsWith('{') && !parse(text) && !parse(text.split('\n')[0].trim())) {
    refuse('The file that --subscribe names starts as JSON, but is not valid. Check its commas and quotes.');
  }
  return text || refuse('The file that --subscribe names is empty. Put the subscription message in it.');
}

async function receive(socket: WebSocket, subscription: string, connection: Connection): Promise<string> {
  connection.signal.addEventListener('abort', () => socket.terminate());
  socket.on('unexpected-response', (_request, response) => connection.close(refusalOf(response)));
  socket.on('error', (error) => {
    const isTooLong = systemCode(error) === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH';
    connection.close(isTooLong ? `a message is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB` : error);
  });
  socket.on('open', () => {
    if (subscription) socket.send(subscription);
    connection.connected();
  });
  socket.on('message', (bytes: Buffer) => {
    connection.recorder.message(bytes);
    connection.throttle(socket);
  });
  // The reason that comes with the code is left out, since it may repeat a key.
  const code = await new Promise<number>((resolve) => socket.on('close', resolve));
  return `the peer closed the connection with code ${code}`;
}
