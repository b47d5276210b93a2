/** Captures from a real dump1090, which is fed frames on loopback and decodes them itself. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { hex, modesFrame } from '../../scripts/adsb/modes.ts';
import { traffic } from '../../scripts/adsb/traffic.ts';
import { freePort, journalled, rowCount, startCapture, until } from '../support/capture.ts';
import { from, sql, tableRows } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { tool } from '../support/tools.ts';

const freePorts = async () => {
  const [ri, ro, sbs, bi, bo] = await Promise.all(Array.from({ length: 5 }, freePort));
  return { ri, ro, sbs, bi, bo };
};

async function dump1090(ports) {
  const args = ['--net-only', '--net-bind-address', '127.0.0.1', '--quiet', '--net-heartbeat', '0'];
  for (const [name, port] of Object.entries(ports)) args.push(`--net-${name}-port`, String(port));
  const [architecture] = readdirSync(tool('dump1090/usr/lib')).filter((name) => name.includes('-linux-'));
  const env = { LD_LIBRARY_PATH: tool('dump1090/usr/lib', architecture) };
  const child = spawn(tool('dump1090/usr/bin/dump1090-mutability'), args, { env, stdio: 'ignore' });
  const closed = once(child, 'close');
  const kill = () => child.kill('SIGKILL') && closed;
  onTestFinished(kill);
  const open = () => {
    const socket = connect(ports.ri, '127.0.0.1').on('error', () => {});
    return once(socket, 'connect').then(
      () => socket,
      () => undefined,
    );
  };
  await until(open);
  return {
    kill,
    /** dump1090 accepts all who wait before it reads, so a new connection is read after any that came before it. */
    send: async (frames) => (await open()).end(frames.map((frame) => `*${frame};\n`).join('')),
  };
}

const start = async (port, dataset, args = ['--roll', '500ms']) => {
  const capture = await startCapture(`tcp://127.0.0.1:${port}`, dataset, args);
  await capture.logged(/: connected/);
  return capture;
};

const hasRows = (dataset, table, rows) => until(async () => (await rowCount(dataset, table)) >= rows);

// The worked examples of "The 1090 MHz Riddle".
const KLM_1023 = '8D4840D6202CC371C32CE0576098';
const [ODD, EVEN] = ['8D40621D58C386435CC412692AD6', '8D40621D58C382D690C8AC2863A7'];

test('its SBS, AVR and Beast ports give the same flights, while the captures run', async () => {
  const ports = await freePorts();
  const server = await dump1090(ports);
  const [sbs, avr, beast] = [scratch(), scratch(), scratch()];
  const args = ['--roll', '500ms', '--source', 'rooftop', '--receiver', '52.3,4.76'];
  const captures = await Promise.all([
    start(ports.sbs, sbs, args),
    start(ports.ro, avr, args),
    start(ports.bo, beast, args),
  ]);
  const squitters = [...traffic(1000, { aircraft: 10 })].filter(({ content }) => /velocity|identif/.test(content));
  // dump1090 passes on an aircraft's frames only from its second on.
  const frames = [KLM_1023, KLM_1023, ...squitters.map((one) => hex(modesFrame(one))), ODD, EVEN];
  await server.send(frames);
  const last = (dataset, table) =>
    `select * from ${from(dataset, table)} where lower(icao) = '40621d' and latitude > 0`;
  for (const [dataset, table] of [
    [sbs, 'adsb_messages'],
    [avr, 'modes_frames'],
    [beast, 'modes_frames'],
  ]) {
    await hasRows(dataset, table, 1);
    const row = await until(async () => (await sql(last(dataset, table))).find((one) => one.latitude < 52.26));
    expect(row).toMatchObject({ altitude_feet: 38_000, source: 'rooftop' });
    expect(row.latitude).toBeCloseTo(52.2572, 4);
    expect(row.longitude).toBeCloseTo(3.9194, 4);
  }
  for (const capture of captures) expect(await capture.stop()).toMatchObject({ rejected: 0 });

  const callsigns = (dataset, table) =>
    sql(`select distinct icao, callsign from ${from(dataset, table)} where callsign is not null order by all`);
  const theirs = await callsigns(sbs, 'adsb_messages');
  expect(theirs.map(({ callsign }) => callsign)).toContain('KLM1023');
  expect(theirs.length).toBeGreaterThan(5);
  for (const dataset of [avr, beast]) expect(await callsigns(dataset, 'modes_frames')).toEqual(theirs);
  const lines = (await tableRows(avr, 'modes_frames')).map(({ raw }) => raw);
  expect(lines.toSorted()).toEqual(frames.map((frame) => `*${frame};`).toSorted());
  expect(await rowCount(beast, 'modes_frames')).toBe(frames.length);
});

test('each frame is stored once when dump1090 is restarted, and then the capture killed', async () => {
  const [ports, dataset] = [await freePorts(), scratch()];
  let server = await dump1090(ports);
  const capture = await start(ports.bo, dataset, ['--roll', '1GB']);
  await server.send([KLM_1023, KLM_1023]);
  await journalled(dataset, Buffer.from(KLM_1023, 'hex'));
  await capture.received(2 * 23);
  await server.kill();
  await capture.logged(/trying again/);
  server = await dump1090(ports);
  await capture.logged(/: connected.*: connected/s);
  await server.send([ODD, EVEN]);
  await journalled(dataset, Buffer.from(EVEN, 'hex'));
  await capture.kill();
  expect(await rowCount(dataset, 'modes_frames')).toBe(0);

  const again = await start(ports.bo, dataset);
  await hasRows(dataset, 'modes_frames', 4);
  await server.send([KLM_1023, KLM_1023]);
  await hasRows(dataset, 'modes_frames', 6);
  await again.stop();
  const addresses = (await tableRows(dataset, 'modes_frames')).map(({ icao }) => icao.toUpperCase());
  expect(addresses).toEqual(['4840D6', '4840D6', '40621D', '40621D', '4840D6', '4840D6']);
});
