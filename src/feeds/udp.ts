/** A feed that listens for datagrams. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { explain } from '../errors.ts';
import { addressOf, formatAddress } from './address.ts';
import type { Feed } from './feed.ts';

/** What the kernel is asked to hold while this process is busy. Linux grants at most `net.core.rmem_max`. */
const BUFFER_BYTES = 6 * 2 ** 20;

export function udpFeed(url: string): Feed {
  const address = addressOf(url, 'udp://0.0.0.0:20777');
  const name = `udp://${formatAddress(address)}`;
  return {
    name,
    async run(recorder, signal) {
      const isV6 = address.host.includes(':');
      const socket = createSocket({ type: isV6 ? 'udp6' : 'udp4', ipv6Only: isV6, recvBufferSize: BUFFER_BYTES });
      socket.on('message', (bytes) => recorder.message(bytes));
      try {
        await once(socket.bind(address.port, address.host), 'listening', { signal });
        recorder.report('listening', `on ${formatAddress({ ...address, port: socket.address().port })}`);
        await once(socket, 'close', { signal });
      } catch (error) {
        if (!signal.aborted) throw explain('input', `Cannot listen on ${name}`, error);
      } finally {
        socket.close();
      }
    },
  };
}
