/** Runs the built `capture` against servers on loopback. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { MAIN } from './command.ts';
import { from, sql } from './duckdb.ts';

/** Waits until `check` gives something truthy, and gives that. */
export const until = (check) => vi.waitUntil(check, { timeout: 120_000, interval: 25 });

/** A TCP server that stands in for a receiver. */
export async function receiver(port = 0) {
  const sockets = [];
  const server = createServer({ noDelay: true }, (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const close = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  return {
    port: server.address().port,
    url: `tcp://127.0.0.1:${server.address().port}`,
    /** The first, second, … connection, once it is made. */
    connection: (number = 1) => until(() => sockets[number - 1]),
    close,
  };
}

/** A port that was free a moment ago. */
export async function freePort() {
  const { port, close } = await receiver();
  await close();
  return port;
}

/** Starts a capture with metrics, and waits until it serves them. `prefix` is a command that runs it. */
export async function startCapture(url, output, args = [], { prefix = [], env } = {}) {
  const flags = ['-o', output, '--metrics', '127.0.0.1:0', '--threads', 1, ...(output === '-' ? [] : ['--json'])];
  const [program, ...rest] = [...prefix, process.execPath, MAIN, 'capture', url, ...flags, ...args].map(String);
  const child = spawn(program, rest, { env: { ...process.env, ...env } });
  const out = [];
  let log = '';
  child.stdout.on('data', (chunk) => out.push(chunk));
  child.stderr.on('data', (chunk) => (log += chunk));
  const closed = once(child, 'close').then(([code]) => code);
  onTestFinished(() => child.kill('SIGKILL') && closed);
  const logged = (pattern) =>
    until(() => {
      if (pattern.test(log)) return pattern.exec(log);
      expect(child.exitCode, log).toBeNull();
    });
  const [, site] = await logged(/Metrics are at (\S+)\/metrics/);
  const metric = async (name) => {
    const lines = (await (await fetch(`${site}/metrics`)).text()).split('\n');
    return Number(lines.find((line) => line.startsWith(`wakeline_${name} `))?.split(' ')[1]);
  };
  return {
    child,
    site,
    closed,
    logged,
    metric,
    log: () => log,
    stdout: () => Buffer.concat(out),
    received: (bytes) => until(async () => (await metric('received_bytes_total')) >= bytes),
    /** Ends it in good order, and gives its summary. */
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      expect(await closed, log).toBe(0);
      return output === '-' ? undefined : JSON.parse(Buffer.concat(out).toString());
    },
    kill: () => child.kill('SIGKILL') && closed,
  };
}

export const journalOf = (dataset) => join(dataset, '_wakeline/journal');

/** The paths of the segments in a folder. */
export const segmentsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /\.(open|wlj)$/.test(name))
    .sort()
    .map((name) => join(folder, name));

/** The last 40 bytes, or more of the last line if those also come earlier, as when a ship repeats a message. */
function endingOf(bytes) {
  const lastLine = bytes.lastIndexOf('\n', bytes.length - 2) + 1;
  let start = Math.max(0, bytes.length - 40);
  while (start > lastLine && bytes.indexOf(bytes.slice(start)) < start) start--;
  return bytes.slice(start);
}

/** Waits until the end of these bytes is in a segment. */
export const journalled = (dataset, bytes) =>
  until(() => {
    try {
      return segmentsIn(journalOf(dataset)).some((path) => readFileSync(path).includes(endingOf(bytes)));
    } catch {
      // A segment was renamed between the listing and the reading.
      return false;
    }
  });

export const tablesIn = (dataset) => readdirSync(dataset).filter((name) => name !== '_wakeline');

/** How many rows DuckDB sees in a table now. */
export async function rowCount(dataset, table) {
  const folder = join(dataset, table);
  if (!existsSync(folder) || !readdirSync(folder, { recursive: true }).some((name) => name.endsWith('.parquet')))
    return 0;
  return Number((await sql(`select count(*) as rows from ${from(dataset, table)}`))[0].rows);
}

/** Expects the same tables, with the same rows in the same order, apart from some columns. */
export async function expectSameRows(dataset, expected, apartFrom = ['input', 'received_at']) {
  expect(tablesIn(dataset)).toEqual(tablesIn(expected));
  for (const table of tablesIn(expected)) {
    const columns = apartFrom.length > 0 ? `* exclude (${apartFrom})` : '*';
    const rows = (folder) => `select row_number() over () as place, ${columns} from ${from(folder, table)}`;
    expect(await rowCount(dataset, table), table).toBe(await rowCount(expected, table));
    expect(await sql(`${rows(expected)} except ${rows(dataset)} order by place limit 2`), table).toEqual([]);
  }
}
