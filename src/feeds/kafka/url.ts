import { WakelineError } from '../../errors.ts';
import { addressOf, formatAddress } from '../address.ts';

export interface KafkaUrl {
  /** As `bootstrap.servers` takes them. */
  readonly brokers: string;
  /** All that follows the slash, not yet checked. */
  readonly path: string;
}

const EXAMPLE = 'kafka://broker:9092/topic';
const DEFAULT_PORT = 9092;

/** Reads `kafka://host:port,host:port/path`. No message repeats the URL, since a wrong one may hold a password. */
export function kafkaUrl(url: string): KafkaUrl {
  if (/[@?#]/.test(url)) {
    const remedy = 'Put them in a client properties file, and name it with --kafka-config.';
    throw new WakelineError('usage', `A Kafka URL takes no user, password or settings. ${remedy}`);
  }
  const [, hosts, path] = /^kafka:\/\/([^/]+)\/([^/]+)\/?$/i.exec(url) ?? [];
  if (!hosts) throw new WakelineError('usage', `A Kafka URL names a broker and a topic, as in ${EXAMPLE}.`);
  const broker = (host: string) =>
    formatAddress(addressOf(/:\d+$/.test(host) ? host : `${host}:${DEFAULT_PORT}`, EXAMPLE));
  // A `URL` object encodes the braces of {table} and {kind} as %7B and %7D.
  return { brokers: hosts.split(',').map(broker).join(','), path: path.replace(/%7[bd]/gi, decodeURIComponent) };
}

/** Throws if the name is not a valid Kafka topic name. */
export function checkTopic(name: string, where = ''): string {
  if (/^(?!\.\.?$)[\w.-]{1,249}$/.test(name)) return name;
  const rule = 'Kafka allows up to 249 letters, digits, dots, dashes and underscores.';
  throw new WakelineError('usage', `${where}"${name.slice(0, 80)}" cannot be a topic's name. ${rule}`);
}
