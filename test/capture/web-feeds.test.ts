import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { capture } from '../../src/capture/capture.ts';
import { openFeed } from '../../src/feeds/open-feed.ts';
import { masking } from '../../src/feeds/secrets.ts';
import { until } from '../support/capture.ts';
import { wakeline } from '../support/command.ts';
import { tableRows } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import {
  aircraftIn,
  everythingIn,
  httpServer,
  range,
  send,
  shipLines,
  shipMessage,
  shipsIn,
  snapshot,
  webSocketServer,
  write,
} from '../support/web.ts';

const KEY = '0f9e8d7c6b5a49382716aabbccddeeff00112233';

function saved(content) {
  const path = join(scratch(), 'subscription.json');
  writeFileSync(path, content);
  return path;
}

/** The library's capture, into a new dataset unless one is given. */
function capturing(url, options) {
  const [stopper, log, output] = [new AbortController(), [], options?.output ?? scratch()];
  const onEvent = ({ message }) => log.push(message);
  const ended = capture({ url, output, threads: 1, signal: stopper.signal, onEvent, ...options });
  const stop = () => stopper.abort() ?? ended;
  onTestFinished(stop);
  return { output, log, stop };
}

/** A feed alone, with a recorder that only takes notes. */
async function listening(url, options = {}, room = async () => {}) {
  const [stopper, notes] = [new AbortController(), { text: '', waits: [] }];
  const take = (bytes) => (notes.text += Buffer.from(bytes));
  const report = (state, detail) => state === 'waiting' && notes.waits.push(detail);
  const recorder = { chunk: take, message: take, endStream() {}, room, positions: () => [], report };
  const ended = (await openFeed(url, options)).run(recorder, stopper.signal);
  onTestFinished(() => stopper.abort() ?? ended);
  return Object.assign(notes, { firstWait: () => until(() => notes.waits[0]) });
}

test('stdin is recorded to its end, last line included, and then the capture finishes', async () => {
  const output = scratch();
  const input = shipLines(0, 1000).trimEnd();
  const { code, stderr } = await wakeline(['capture', '-', '-o', output, '--threads', 1], { input });
  expect(code, stderr).toBe(0);
  expect(await shipsIn(output)).toEqual(range(0, 1000));
  expect((await tableRows(output, 'ais_reports'))[0].input).toBe('stdin');
});

test('a WebSocket feed subscribes on each connection, keeps every message, and leaves no secret anywhere', async () => {
  const server = await webSocketServer();
  const text = JSON.stringify({ APIKey: KEY, FiltersShipMMSI: ['257000001'], FilterMessageTypes: ['PositionReport'] });
  const url = `ws://skipper:open%2Fsesame@${server.host}/v0/stream?token=lanyard`;
  const options = { subscribe: saved(text), keepJournal: true, compression: 'none' };
  const { output, log, stop } = capturing(url, options);

  for (const round of range(0, 2)) {
    const { socket, request, messages } = await server.next();
    expect(await until(() => messages[0])).toBe(text);
    expect(request.url).toBe('/v0/stream?token=lanyard');
    expect(request.headers.authorization).toBe(`Basic ${btoa('skipper:open/sesame')}`);
    for (const number of range(100 * round, 100 * round + 100)) socket.send(shipMessage(number), { binary: round > 0 });
    await send(
      socket,
      JSON.stringify({ error: `${text} open/sesame ${request.url} ${request.headers.authorization}` }),
    );
    if (round === 0) socket.terminate();
    else socket.close(1008, `${KEY} is not valid`);
  }
  await until(() => log.some((line) => line.includes('with code 1008')));
  expect(await stop()).toMatchObject({ decoded: 200, rejected: 2 });

  expect(await shipsIn(output)).toEqual(range(0, 200));
  expect((await tableRows(output, 'ais_reports'))[1]).toMatchObject({
    input: `${server.url}/v0/stream`,
    raw: shipMessage(1),
  });
  const written = everythingIn(output) + log.join('\n');
  expect(written).toContain(`${'*'.repeat(KEY.length)}`);
  for (const secret of [KEY, 'sesame', 'lanyard', 'skipper', btoa('skipper:open/sesame')]) {
    expect(written.includes(secret), secret).toBe(false);
  }
});

test.each([
  ['with a BOM and CRLF', Buffer.from('\uFEFF{"a":"é"}\r\n')],
  ['as UTF-16', Buffer.from('\uFEFF{"a":"é"}\r\n', 'utf16le')],
])('a subscription that was saved %s is sent as plain UTF-8', async (_, bytes) => {
  const server = await webSocketServer();
  await listening(server.url, { subscribe: saved(bytes) });
  const { messages } = await server.next();
  expect(await until(() => messages[0])).toBe('{"a":"é"}');
});

test.each([
  ['{"APIKey": "sesame",}', 'is not valid'],
  ['\r\n', 'is empty'],
])('the subscription %j is refused before anything is sent', async (text, words) => {
  const { message } = await openFeed('ws://127.0.0.1:1', { subscribe: saved(text) }).catch((error) => error);
  expect(message).toContain(words);
  expect(message).not.toContain('sesame');
});

test('an HTTP stream loses no line when it breaks, and half a line is not joined to the next answer', async () => {
  const server = await httpServer();
  const { output, stop } = capturing(`${server.url}/ships`);
  const first = (await server.next()).response;
  for (const number of range(0, 100)) first.write(shipLines(number, number + 1));
  await write(first, shipMessage(999).slice(0, 50));
  first.destroy();
  const second = (await server.next()).response;
  second.write(shipLines(100, 200));
  second.end();
  await server.next();
  expect(await stop()).toMatchObject({ decoded: 200, rejected: 1 });
  expect(await shipsIn(output)).toEqual(range(0, 200));
});

test('what arrived while the disk was behind is kept when the stream breaks, and the wait is not silence', async () => {
  const server = await httpServer();
  const notes = await listening(server.url, { idleTimeout: 0.2 }, () => new Promise(() => {}));
  const { response } = await server.next();
  await write(response, 'one\n');
  await until(() => notes.text);
  await new Promise((resolve) => setTimeout(resolve, 300));
  await write(response, 'two\n');
  response.destroy();
  expect(await notes.firstWait()).toContain('broke in the middle');
  expect(notes.text).toBe('one\ntwo\n');
});

test('a polled aircraft gives a row only if it was heard since the last poll', async () => {
  const half = (response) => {
    const whole = snapshot(15, ['aaaaaa', 0, 8]);
    response.writeHead(200, { 'content-length': whole.length }).write(whole.slice(0, 70), () => response.destroy());
  };
  const answers = [
    snapshot(10, ['aaaaaa', 0, 5], ['bbbbbb', 3, 9]),
    snapshot(10, ['aaaaaa', 0, 5], ['bbbbbb', 3, 9]),
    // Rounding moves the time of b's last message. a was heard just after the poll, which only its count shows.
    snapshot(11.04, ['aaaaaa', 1, 6], ['bbbbbb', 4, 9]),
    // From a cache.
    snapshot(10, ['aaaaaa', 0, 5], ['bbbbbb', 3, 9]),
    snapshot(12),
    snapshot(13, ['bbbbbb', 6, 9]).replace(/\d{10}/, '"$&"'),
    half,
    (response) =>
      response
        .setHeader('content-encoding', 'gzip')
        .end(gzipSync(snapshot(16, ['aaaaaa', 1, 8], ['bbbbbb', 9, 9], ['cccccc', 2, 1]))),
  ];
  const server = await httpServer((response, number) => {
    const answer = answers[number - 1];
    if (typeof answer === 'string') response.end(answer);
    else answer?.(response);
  });
  const { output, stop } = capturing(`${server.url}/aircraft.json`, { poll: 0.01 });
  await until(() => server.requests.length > answers.length);
  expect(await stop()).toMatchObject({ rejected: 0 });
  expect(await aircraftIn(output)).toEqual(['aaaaaa 10', 'bbbbbb 7', 'aaaaaa 10.04', 'aaaaaa 15', 'cccccc 14']);
});

test('a snapshot that is larger than a frame of the journal gives all its aircraft', async () => {
  const aircraft = range(0x100000, 0x100000 + 25_000).map((address) => [address.toString(16), 0, 1]);
  const server = await httpServer((response, number) => number === 1 && response.end(snapshot(1, ...aircraft)));
  const { stop } = capturing(server.url, { poll: 0.01 });
  await until(() => server.requests.length > 1);
  expect(await stop()).toMatchObject({ rejected: 0, tables: { adsb_states: 25_000 } });
});

test.each([{ poll: 0.01 }, {}])('another document is recorded only when it changes, with %o', async (options) => {
  const server = await httpServer((response, number) => response.end(number === 1 ? 'one\n' : 'two\n'));
  const notes = await listening(server.url, options);
  await until(() => (options.poll ? server.requests.length > 3 : notes.waits.length > 2));
  expect(notes.text).toBe('one\ntwo\n');
});

test('the next request waits for as long as a 429 asks', async () => {
  const server = await httpServer((response) => response.writeHead(429, { 'retry-after': '1' }).end());
  await listening(server.url, { poll: 0.01 });
  const [first, second] = [await server.next(), await server.next()];
  expect(second.at - first.at).toBeGreaterThan(990);
});

test("Retry-After may be a date on the server's clock, and may turn a WebSocket away too", async () => {
  const headers = { date: 'Fri, 17 May 2024 06:00:00 GMT', 'retry-after': 'Fri, 17 May 2024 06:02:00 GMT' };
  const { host } = await httpServer((response) => response.writeHead(503, `no ${KEY}`, headers).end(KEY));
  for (const scheme of ['http', 'ws']) {
    const notes = await listening(`${scheme}://${host}`);
    expect(await notes.firstWait()).toBe('the server answered 503 Service Unavailable; trying again in 120 s');
    expect(notes.text).toBe('');
  }
});

test('a redirect is followed on the same server only, and is never logged', async () => {
  const other = await httpServer();
  const server = await httpServer((response, number) =>
    response.writeHead(302, { location: `${number === 1 ? '' : other.url}/moved?key=${KEY}` }).end(),
  );
  const notes = await listening(`http://skipper:sesame@${server.host}`);
  expect(await notes.firstWait()).toBe(
    'the server answered 302 Found, so give the URL that it leads to; trying again in 0.25 s',
  );
  expect(server.requests[1].request.url).toBe(`/moved?key=${KEY}`);
  expect(other.requests).toEqual([]);
});

test('a silent server is given up after the idle timeout', async () => {
  const [web, sockets] = [await httpServer(), await webSocketServer()];
  const options = { idleTimeout: 0.1 };
  const feeds = [
    listening(web.url, options),
    listening(web.url, { ...options, poll: 1 }),
    listening(sockets.url, options),
  ];
  for (const notes of await Promise.all(feeds)) expect(await notes.firstWait()).toContain('silent for 0.1 s');
});

test('a document or a message of more than 24 MiB is refused, also if it is packed small', async () => {
  const large = Buffer.alloc(24 * 2 ** 20 + 1, 'a');
  const web = await httpServer((response, _, { url }) =>
    url === '/'
      ? response.end(large)
      : response.setHeader('content-encoding', 'gzip').end(gzipSync(large, { level: 1 })),
  );
  const sockets = await webSocketServer();
  const feeds = [
    listening(web.url, { poll: 60 }),
    listening(`${web.url}/packed`, { poll: 60 }),
    listening(sockets.url),
  ];
  (await sockets.next()).socket.send(large);
  for (const notes of await Promise.all(feeds)) {
    expect(await notes.firstWait()).toContain('larger than 24 MiB');
    expect(notes.text).toBe('');
  }
});

test('a secret is masked wherever a stream is cut, and all else passes unchanged', () => {
  const bytes = Buffer.from('sesa, sesame-7 and sesesame-7\nses');
  for (const size of range(1, bytes.length)) {
    let text = '';
    const recorder = masking({ chunk: (chunk) => (text += chunk), endStream() {}, report() {} }, ['sesame-7', 'and']);
    for (let at = 0; at < bytes.length; at += size) recorder.chunk(bytes.subarray(at, at + size));
    recorder.endStream();
    expect(text).toBe('sesa, ******** and se********\nses');
  }
});

test("a feed's name has no key from its path", async () => {
  const { name } = await openFeed(`https://127.0.0.1:1/export/${KEY}/aircraft.json?area=1`, {});
  expect(name).toBe('https://127.0.0.1:1/export/***/aircraft.json');
});

test.each([
  ['http://skipper:sesame/1@127.0.0.1:1', {}, 'write / as %2F'],
  ['http://127.0.0.1:1/sesame@127.0.0.1:1', {}, 'write / as %2F'],
  ['ws://127.0.0.1:1', { subscribe: '{"APIKey":"sesame"}' }, 'Cannot read the file that --subscribe names (ENOENT)'],
  ['ws://127.0.0.1:1', { poll: 1 }, '--poll goes with'],
  ['http://127.0.0.1:1', { poll: 0 }, '--poll takes a time above 0'],
  ['-', { subscribe: 'sesame' }, '--subscribe goes with'],
])('%s with %o is refused in words that repeat no secret', async (url, options, words) => {
  const { message } = await openFeed(url, options).catch((error) => error);
  expect(message).toContain(words);
  expect(message).not.toContain('sesame');
});

test('an aircraft.json of no stated length is not taken for a stream, which would double its rows', async () => {
  const chunked = (response) => response.write(snapshot(10, ['aaaaaa', 0, 5]), () => response.end());
  const { url } = await httpServer(chunked);
  const { log, stop } = capturing(url);
  await until(() => log.filter((line) => /add --poll/.test(line)).length >= 2);
  expect((await stop()).records).toBe(0);
});
