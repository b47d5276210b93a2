/** A feed that connects to a receiver, and keeps connecting. */
import { connect } from 'node:net';
import { messageOf, systemCode, WakelineError } from '../errors.ts';
import { Backoff } from '../retry.ts';
import { type Address, addressOf, spell } from './address.ts';
import type { Feed, FeedOptions, Recorder } from './feed.ts';

const PAUSES = { firstMs: 250, longestMs: 30_000, steadyMs: 10_000 };
const CONNECT_MS = 15_000;
const KEEP_ALIVE_MS = 30_000;

export function tcpFeed(url: string, { idleTimeout = 120 }: FeedOptions): Feed {
  const address = addressOf(url, 'tcp://receiver:30003');
  if (address.port === 0) throw new WakelineError('usage', 'There is no port 0 to connect to.');
  return {
    name: `tcp://${spell(address)}`,
    async run(recorder, signal) {
      const backoff = new Backoff(PAUSES);
      while (!signal.aborted) {
        recorder.report('connecting');
        const cause = await receive(address, idleTimeout, recorder, signal);
        recorder.endStream();
        if (signal.aborted) return;
        await backoff.wait(signal, (seconds) => recorder.report('waiting', `${cause}; trying again in ${seconds} s`));
      }
    },
  };
}

/** Records one connection, and says why it ended. */
async function receive(address: Address, idleTimeout: number, recorder: Recorder, signal: AbortSignal) {
  const socket = connect({ ...address, timeout: CONNECT_MS, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS });
  let cause = 'the peer closed the connection';
  const close = () => socket.destroy();
  signal.addEventListener('abort', close);
  socket.on('connect', () => {
    socket.setTimeout(idleTimeout * 1000);
    recorder.report('connected');
  });
  socket.on('timeout', () => {
    cause = socket.connecting ? `no answer in ${CONNECT_MS / 1000} s` : `the peer was silent for ${idleTimeout} s`;
    close();
  });
  socket.on('error', (error) => {
    // When a name has several addresses, the error has a code and no words.
    cause = messageOf(error) || String(systemCode(error));
  });
  socket.on('data', (bytes) => {
    recorder.chunk(bytes);
    socket.pause();
    recorder.room().then(() => socket.resume(), close);
  });
  await new Promise((resolve) => socket.on('close', resolve));
  signal.removeEventListener('abort', close);
  return cause;
}
