/** A client properties file: librdkafka's settings, and the login as Java clients write it. */
import { WakelineError } from '../../errors.ts';
import { type Line, settingsLines } from './settings-file.ts';

export type Properties = Readonly<Record<string, string>>;

/** Found in files that were made for Java clients, and with no bearing on the connection. */
const IRRELEVANT = /^(?:(?:key|value)\.(?:de)?serializer$|schema\.registry\.|basic\.auth\.)/;
/** These settings are ignored. The brokers come from the URL, so that the `input` column names the real ones. */
const BROKERS = ['bootstrap.servers', 'metadata.broker.list'];
const JAAS = 'sasl.jaas.config';

const SECRET = /password|passphrase|secret|\.pem$|^ssl_key$|^sasl\.oauthbearer\.(?:config|extensions)$/;

/** No message quotes a line, since any line may hold a password. */
export async function readProperties(path: string | undefined): Promise<Properties> {
  const lines = path === undefined ? [] : await settingsLines(path);
  const properties = new Map<string, string>();
  for (let line = lines.shift(); line; line = lines.shift()) {
    const [, key, value] = /^([a-z][a-z\d._]*)\s*[=:]\s*(.*)$/is.exec(line.text) ?? [];
    if (!key) throw new WakelineError('usage', `${line.where}write a setting as name=value, all on one line.`);
    if (value.includes('\ufffd')) throw new WakelineError('usage', `${line.where}this is not UTF-8. Save it as UTF-8.`);
    const name = key.toLowerCase();
    if (name === JAAS)
      for (const [setting, text] of login(line, continued(value, lines))) properties.set(setting, text);
    else if (!IRRELEVANT.test(name) && !BROKERS.includes(name)) properties.set(name, value);
  }
  return Object.fromEntries(properties);
}

/**
 * Joins lines that end in a backslash. This applies only to `sasl.jaas.config`. In other settings a backslash is part
 * of the value, as it is for kcat.
 */
function continued(value: string, rest: Line[]): string {
  return value.endsWith('\\') ? continued(`${value.slice(0, -1)} ${rest.shift()?.text ?? ''}`, rest) : value;
}

function login({ where }: Line, jaas: string): Map<string, string> {
  const options = new Map([...jaas.matchAll(/(\w+)\s*=\s*(["'])(.*?)\2/g)].map(([, key, , value]) => [key, value]));
  const [username, password] = [options.get('username'), options.get('password')];
  if (username === undefined || password === undefined || jaas.includes('\\')) {
    const rule = `${JAAS} is read only for a quoted username and password, without escapes.`;
    throw new WakelineError('usage', `${where}${rule} Use librdkafka's sasl.* settings instead.`);
  }
  return new Map([
    ['sasl.username', username],
    ['sasl.password', password],
  ]);
}

/**
 * Hides the secrets of `properties` in one of the client's messages, since the client quotes a value that it refuses.
 */
export function redact(text: string, properties: Properties): string {
  return Object.entries(properties)
    .filter(([name, value]) => SECRET.test(name) && value !== '')
    .map(([, value]) => value)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
}
