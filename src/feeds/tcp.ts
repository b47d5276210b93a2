/** A feed that connects to a receiver, and keeps connecting. */
import { connect } from 'node:net';
import { WakelineError } from '../errors.ts';
import { type Address, addressOf, formatAddress } from './address.ts';
import type { Feed, FeedOptions } from './feed.ts';
import { readStream } from './read-stream.ts';
import { type Connection, KEEP_ALIVE_MS, keepConnected } from './reconnect.ts';

export function tcpFeed(url: string, options: FeedOptions): Feed {
  const address = addressOf(url, 'tcp://receiver:30003');
  if (address.port === 0)
    throw new WakelineError(
      'usage',
      "There is no port 0 to connect to. Give the receiver's port, as in tcp://receiver:30003.",
    );
  return {
    name: `tcp://${formatAddress(address)}`,
    run: (recorder, signal) => keepConnected((connection) => receive(address, connection), options, recorder, signal),
  };
}

async function receive(address: Address, connection: Connection): Promise<string> {
  const socket = connect({ ...address, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS });
  socket.on('connect', () => connection.connected());
  await readStream(socket, connection, (bytes) => connection.recorder.chunk(bytes));
  return 'the peer closed the connection';
}
