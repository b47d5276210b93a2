/** HTTP and WebSocket servers on loopback, and what they send. */
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { until } from './capture.ts';
import { from, sql } from './duckdb.ts';

async function listen(handler, tls) {
  const server = tls ? createTlsServer(tls, handler) : createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, host: `127.0.0.1:${server.address().port}` };
}

/** A server that answers nothing until the test takes the request, or else gives each to `answer`. */
export async function httpServer(answer, tls) {
  const requests = [];
  const { host } = await listen((request, response) => {
    requests.push({ request, response, at: performance.now() });
    answer?.(response, requests.length, request);
  }, tls);
  let taken = 0;
  const next = () => {
    const index = taken++;
    return until(() => requests[index]);
  };
  return { host, url: `http${tls ? 's' : ''}://${host}`, requests, next };
}

export async function webSocketServer({ tls, ...options } = {}) {
  const { server, host } = await listen(undefined, tls);
  const clients = [];
  new WebSocketServer({ server, ...options }).on('connection', (socket, request) => {
    const client = { socket, request, messages: [] };
    socket.on('error', () => {}).on('message', (bytes) => client.messages.push(bytes.toString()));
    clients.push(client);
  });
  onTestFinished(() => {
    for (const { socket } of clients) socket.terminate();
  });
  let taken = 0;
  const next = () => {
    const index = taken++;
    return until(() => clients[index]);
  };
  return { host, url: `ws${tls ? 's' : ''}://${host}`, next };
}

/** Resolves when the bytes have left this process. */
export const write = (stream, bytes) => new Promise((resolve) => stream.write(bytes, resolve));
export const send = (socket, message) => new Promise((resolve) => socket.send(message, resolve));

export const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index);

/** A message as aisstream.io sends it, from the ship 257000000 + `number`. */
export const shipMessage = (number) =>
  JSON.stringify({
    Message: { PositionReport: { MessageID: 1, UserID: 257_000_000 + number, Latitude: 56.25, Longitude: 11.5 } },
    MessageType: 'PositionReport',
    MetaData: { time_utc: '2024-05-17 06:00:00 +0000 UTC', MMSI: 257_000_000 + number },
  });

export const shipLines = (start, end) =>
  range(start, end)
    .map((number) => `${shipMessage(number)}\n`)
    .join('');

/** The numbers of the ships in a dataset, in the order of its rows. */
export const shipsIn = async (dataset) =>
  (await sql(`select mmsi from ${from(dataset, 'ais_reports')}`)).map(({ mmsi }) => mmsi - 257_000_000);

const START = Date.UTC(2024, 4, 17) / 1000;

/** readsb's `aircraft.json` at a second of the day. An aircraft is its address, its `seen` and its `messages`. */
export function snapshot(second, ...aircraft) {
  const lines = aircraft.map(([hex, seen, messages]) => JSON.stringify({ hex, alt_baro: 9000, seen, messages }));
  return `{ "now" : ${START + second},\n  "messages" : 1,\n  "aircraft" : [\n${lines.join(',\n')}\n  ]\n}\n`;
}

/** Each row as its aircraft and the second of the day at which it was heard. */
export async function aircraftIn(dataset) {
  const rows = await sql(`select icao, received_at from ${from(dataset, 'adsb_states')}`);
  return rows.map(({ icao, received_at }) => `${icao.toLowerCase()} ${(received_at - 1000 * START) / 1000}`);
}

/** The bytes of every file in a folder, as text. */
export const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('\n');
