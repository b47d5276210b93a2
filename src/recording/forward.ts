/**
 * `--forward`: sends what a feed delivers straight on to UDP targets. Sending never waits, retries or throws, so a
 * target cannot disturb the capture.
 */
import { createSocket, type Socket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, refuse } from '../errors.ts';
import { type Address, addressOf, formatAddress } from '../feeds/address.ts';
import { isLineEnd } from '../formats/lines.ts';
import { framingOf, isText } from '../journal/framing.ts';
import type { FeedFormat } from '../journal/header.ts';
import { throttleWarnings } from '../throttle-warnings.ts';

/** Past this many datagrams that the system has not yet taken, a target's next ones are dropped. */
const MAX_QUEUED = 10_000;
/** A target's name is looked up again this often, as an aggregator may move. */
const LOOKUP_MS = 60_000;
/** How long the start waits for the first lookup. */
const FIRST_LOOKUP_MS = 2000;
/** Longer than any F1 packet or Mode S frame. */
const MAX_FRAME_BYTES = 4096;

/** Whether datagrams for `target` would reach the feed that listens on `own`, and so go round for ever. */
function isLoop(target: Address, own: Address | undefined): boolean {
  if (target.port !== own?.port) return false;
  const isWildcard = (host: string) => host === '0.0.0.0' || host === '::';
  const isThisMachine = (host: string) =>
    isWildcard(host) ||
    /^(localhost|127\.[\d.]+)$/.test(host) ||
    Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ address }) => address === host));
  const takesAny = [own.host, target.host].some((host) => isWildcard(host) || host === 'localhost');
  return target.host === own.host || (takesAny && isThisMachine(target.host) && isThisMachine(own.host));
}

/** One destination. Each has its own socket, so that an unreachable one cannot fill the send buffer of the others. */
class Target {
  private readonly address: Address;
  private readonly own: Address | undefined;
  private readonly warn: (message: string) => void;
  private readonly sockets = new Map<number, Socket>();
  private readonly timer = setInterval(() => this.resolve(), LOOKUP_MS).unref();
  private found: { address: string; family: number } | undefined;
  private queued = 0;

  constructor(address: Address, own: Address | undefined, warn: (message: string) => void) {
    this.address = address;
    this.own = own;
    this.warn = throttleWarnings((cause) =>
      warn(`Cannot forward to udp://${formatAddress(address)}: ${cause}. The capture goes on.`),
    );
  }

  async resolve(): Promise<void> {
    try {
      // Dashboards and aggregators mostly listen on IPv4 alone.
      const all = await lookup(this.address.host, { all: true });
      const found = all.find(({ family }) => family === 4) ?? all[0];
      if (isLoop({ ...this.address, host: found.address }, this.own)) throw new Error('that is the feed itself');
      this.found = found;
    } catch (error) {
      this.warn(messageOf(error));
    }
  }

  send(datagram: Uint8Array): void {
    if (!this.found) return;
    if (this.queued >= MAX_QUEUED) return void this.warn('the network does not keep up');
    this.queued++;
    this.socketFor(this.found.family).send(datagram, this.address.port, this.found.address, (error) => {
      this.queued--;
      if (error) this.warn(messageOf(error));
    });
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    for (let tries = 0; this.queued > 0 && tries < 50; tries++) await sleep(10);
    for (const socket of this.sockets.values()) socket.close();
  }

  private socketFor(family: number): Socket {
    const socket =
      this.sockets.get(family) ??
      createSocket(family === 6 ? 'udp6' : 'udp4').on('error', (error) => this.warn(messageOf(error)));
    this.sockets.set(family, socket);
    return socket;
  }
}

/** Where the first record of a stream ends. A line takes its line ending with it. */
function firstRecordEnd(feedFormat: FeedFormat, bytes: Uint8Array): number {
  if (isText(feedFormat)) {
    let end = 0;
    while (end < bytes.length && !isLineEnd(bytes[end])) end++;
    while (end < bytes.length && isLineEnd(bytes[end])) end++;
    return end;
  }
  // A framing only reports where the last whole record ends. So give it more and more bytes until it finds a record,
  // and then cut records off the end until only the first is left.
  const lastEnd = (end: number) => framingOf(feedFormat).cut({ bytes, start: 0, end, base: 0 }, {}, {});
  let limit = 0;
  let end = 0;
  while (end === 0 && limit < Math.min(bytes.length, MAX_FRAME_BYTES)) {
    limit = Math.min(bytes.length, 2 * limit + 32);
    end = lastEnd(limit);
  }
  if (end === 0) return limit;
  for (let earlier = lastEnd(end - 1); earlier > 0; earlier = lastEnd(end - 1)) end = earlier;
  return end;
}

export class Forwarder {
  private readonly targets: readonly Target[];

  private constructor(targets: readonly Target[]) {
    this.targets = targets;
  }

  /** `feed` is the feed's name. */
  static async open(urls: readonly string[], feed: string, warn: (message: string) => void): Promise<Forwarder> {
    const own = feed.startsWith('udp://') ? addressOf(feed, feed) : undefined;
    const addresses = urls.map((url) => {
      const address = /^udp:\/\//i.test(url) ? addressOf(url, 'udp://127.0.0.1:20778') : undefined;
      if (!address?.port) return refuse('--forward takes a UDP host and port, as in udp://127.0.0.1:20778.');
      if (isLoop(address, own)) refuse(`--forward ${url} is where this capture listens. Give another port.`);
      return address;
    });
    const distinct = new Map(addresses.map((address) => [formatAddress(address), address]));
    const targets = [...distinct.values()].map((address) => new Target(address, own, warn));
    const lookups = Promise.all(targets.map((target) => target.resolve()));
    await Promise.race([lookups, sleep(FIRST_LOOKUP_MS, undefined, { ref: false })]);
    return new Forwarder(targets);
  }

  /** Forwards a datagram or a message unchanged. */
  message(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    // Copy the bytes: the send is asynchronous, and the feed may reuse its buffer before then.
    const copy = Buffer.from(bytes);
    for (const target of this.targets) target.send(copy);
  }

  /** Forwards a stream's records one per datagram, which is what dashboards and aggregators expect. */
  records(feedFormat: FeedFormat, bytes: Uint8Array): void {
    for (let rest = bytes; rest.length > 0; ) {
      const end = firstRecordEnd(feedFormat, rest);
      this.message(rest.subarray(0, end));
      rest = rest.subarray(end);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.targets.map((target) => target.close()));
  }
}
