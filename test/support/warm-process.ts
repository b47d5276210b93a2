/**
 * Runs the built command in a process that has run it before. Starting Node and loading the Parquet reader and DuckDB
 * cost more than most commands in the tests do. Arguments, pipes and the exit code are the real ones.
 */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

const LOOP = join(import.meta.dirname, 'command-loop.js');
const MARKER = randomUUID();
/** The marker, and three characters for the exit code. */
const ENDING_BYTES = MARKER.length + 3;

/** Processes that wait for a command. They end when this process does. */
const idle = [];

function start(main) {
  const child = spawn(process.execPath, [LOOP, main, MARKER], { stdio: ['pipe', 'pipe', 'pipe', 'ipc'] });
  child.stdin.end();
  return { child, env: JSON.stringify(process.env), closed: new Promise((resolve) => child.on('close', resolve)) };
}

/** What one run writes to a pipe. `code` is missing if the process ended instead of writing the marker. */
function outputOf(stream) {
  const chunks = [];
  let tail = Buffer.alloc(0);
  return new Promise((resolve) => {
    const finish = (end, code) => {
      stream.off('data', onData).off('end', finish);
      resolve({ bytes: Buffer.concat(chunks).subarray(0, end), code });
    };
    const onData = (chunk) => {
      chunks.push(chunk);
      tail = Buffer.concat([tail, chunk]).subarray(-ENDING_BYTES);
      if (tail.length === ENDING_BYTES && tail.indexOf(MARKER) === 0) finish(-ENDING_BYTES, Number(tail.subarray(-3)));
    };
    stream.on('data', onData).on('end', finish);
  });
}

/** Commands that run at the same time get a process each. */
export async function runWarm(main, args, cwd = process.cwd()) {
  const at = idle.findLastIndex(({ env }) => env === JSON.stringify(process.env));
  const warm = at < 0 ? start(main) : idle.splice(at, 1)[0];
  warm.child.send({ args: args.map(String), cwd });
  const [out, err] = await Promise.all([warm.child.stdout, warm.child.stderr].map(outputOf));
  if (out.code !== undefined) idle.push(warm);
  const code = out.code ?? (await warm.closed);
  return { code, bytes: out.bytes, stdout: out.bytes.toString(), stderr: err.bytes.toString() };
}
