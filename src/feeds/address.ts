import { WakelineError } from '../errors.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

/**
 * Parses `host:port` or `[::1]:port`, after any scheme. An error never quotes the text, since it may hold a password.
 */
export function addressOf(text: string, example: string): Address {
  const [, name, inBrackets, port] = /^(?:\w+:\/\/)?(?:([\w.-]+)|\[([\w:.%]+)\]):(\d+)\/?$/.exec(text) ?? [];
  if (port && Number(port) < 2 ** 16) return { host: name ?? inBrackets, port: Number(port) };
  throw new WakelineError('usage', `Give a host and a port, and nothing else, as in ${example}.`);
}

export const formatAddress = ({ host, port }: Address): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;
