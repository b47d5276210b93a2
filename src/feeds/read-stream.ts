import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Connection } from './reconnect.ts';

/** Gives `take` all that a stream delivers, as fast as the journal allows. It rejects if the stream breaks off. */
export async function readStream(stream: Readable, connection: Connection, take: (bytes: Buffer) => void) {
  const { signal } = connection;
  const onData = (bytes: Buffer) => {
    take(bytes);
    connection.throttle(stream);
  };
  try {
    await finished(stream.on('data', onData), { writable: false, signal });
  } finally {
    stream.off('data', onData).pause().destroy();
    // A stream that breaks while it is paused still holds bytes that did arrive.
    for (let bytes = stream.read(); bytes !== null; bytes = stream.read()) take(bytes);
  }
}
