/**
 * Runs the built command once for each message from `warm-process.ts`. A run is over when a process would have ended:
 * when it has nothing left to wait for. Then `marker` goes to stdout and to stderr, with the exit code.
 */
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';

const [node, , main, marker] = process.argv;
// Each run adds its own listeners.
for (const emitter of [process, process.stdout]) emitter.setMaxListeners(0);

for (let run = 0; ; run++) {
  const [{ args, cwd }] = await once(process, 'message');
  const home = process.cwd();
  process.chdir(cwd);
  process.argv = [node, main, ...args];
  const idle = once(process, 'beforeExit');
  // The query makes Node evaluate the entry module again. The modules that it imports stay loaded.
  await import(`${pathToFileURL(main)}?${run}`);
  await idle;
  // A run that cleans up at exit needs a real exit.
  if (process.listeners('exit').some(({ name }) => name !== 'handleProcessExit')) break;
  const ending = `${marker}${String(process.exitCode ?? 0).padStart(3)}`;
  process.exitCode = undefined;
  process.chdir(home);
  for (const name of ['SIGINT', 'SIGTERM', 'worker']) process.removeAllListeners(name);
  process.stdout.removeAllListeners('error');
  for (const stream of [process.stdout, process.stderr]) stream.write(ending);
}
