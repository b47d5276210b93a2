/** A feed that another program pipes in. It cannot be opened again, so it ends with its input. */
import { explain } from '../errors.ts';
import type { Feed } from './feed.ts';
import { readStream } from './read-stream.ts';
import { Connection } from './reconnect.ts';

export const stdinFeed = (): Feed => ({
  name: 'stdin',
  async run(recorder, signal) {
    if (signal.aborted) return;
    const connection = new Connection(recorder, 0);
    const close = () => connection.close();
    signal.addEventListener('abort', close);
    connection.connected();
    try {
      await readStream(process.stdin, connection, (bytes) => recorder.chunk(bytes));
    } catch (error) {
      if (!connection.signal.aborted) throw explain('input', 'Cannot read stdin', error);
    } finally {
      signal.removeEventListener('abort', close);
      recorder.endStream();
    }
  },
});
