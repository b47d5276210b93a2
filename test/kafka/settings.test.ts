import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readProperties, redact } from '../../src/feeds/kafka/properties.ts';
import { kafkaUrl } from '../../src/feeds/kafka/url.ts';
import { Topics } from '../../src/publish/topics.ts';
import { wakeline } from '../support/command.ts';
import { fixture, scratch } from '../support/files.ts';

function file(content) {
  const path = join(scratch(), 'settings');
  writeFileSync(path, content);
  return path;
}

describe('a URL', () => {
  test.each([
    ['kafka://broker:9093/ais-raw', 'broker:9093', 'ais-raw'],
    ['KAFKA://broker/ais/', 'broker:9092', 'ais'],
    ['kafka://a:1,b,[::1]:2,[::2]/x_{kind}', 'a:1,b:9092,[::1]:2,[::2]:9092', 'x_{kind}'],
    [new URL('kafka://a:1/{table}').href, 'a:1', '{table}'],
  ])('%s names its brokers and topic', (url, brokers, path) => {
    expect(kafkaUrl(url)).toEqual({ brokers, path });
  });

  test.each([
    'kafka://me:hunter2@broker:9092/t',
    'kafka://me:hun/ter2@broker/t',
    'kafka://me:hunter2/t',
    'kafka://broker/t?sasl.password=hunter2',
    'kafka://broker:9092',
    'kafka://broker:99999/t',
    'broker:9092/t',
  ])('%s is refused, and not repeated', (url) => {
    expect(() => kafkaUrl(url)).toThrow(
      expect.objectContaining({ code: 'usage', message: expect.not.stringContaining('ter2') }),
    );
  });
});

describe('a properties file', () => {
  const WANTED = { 'security.protocol': 'SASL_SSL', 'sasl.username': 'me', 'sasl.password': 'p=a:s #s' };

  test.each([
    ['as for kcat', 'security.protocol=SASL_SSL\nsasl.username=me\nsasl.password=p=a:s #s'],
    [
      'from Windows',
      '\ufeff# Mine\r\n\r\nSecurity.Protocol = SASL_SSL \r\n! Old\r\n sasl.username: me\r\nsasl.password=p=a:s #s\r\n',
    ],
    [
      'for a Java client',
      `bootstrap.servers=elsewhere:9092
security.protocol=SASL_SSL
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \\
    username="me" \\
    password='p=a:s #s';
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
basic.auth.user.info=a:b`,
    ],
  ])('is read %s', async (_, text) => {
    expect(await readProperties(file(text))).toEqual(WANTED);
  });

  test.each([
    ['a line that is no setting', 'acks=all\n\nhunter2', /line 3: write a setting as name=value/],
    ['a login without a password', 'sasl.jaas.config=Krb5 required keyTab="hunter2";', /line 1: .*sasl\.\* settings/],
    ['an escape in a login', 'sasl.jaas.config=M required username="a" password="hunter2\\"";', /without escapes/],
    ['UTF-16', Buffer.from('\ufeffsasl.password=hunter2', 'utf16le'), /Save it as UTF-8/],
    ['too many bytes', 'a=hunter2\n'.repeat(200_000), /too large/],
  ])('with %s is refused, and not quoted', async (_, text, message) => {
    const error = await readProperties(file(text)).catch((error) => error);
    expect(error).toMatchObject({ code: 'usage', message: expect.stringMatching(message) });
    expect(error.message).not.toContain('hunter2');
  });

  test("has its secrets taken out of the client's words", () => {
    const properties = { 'sasl.password': 'abc', 'ssl.key.password': 'abcdef', 'ssl.key.pem': '', acks: 'all' };
    expect(redact('Invalid "abcdef" or "abc" for all', properties)).toBe('Invalid "[hidden]" or "[hidden]" for all');
  });
});

describe('topics', () => {
  test('{table} and {kind} are filled in', async () => {
    expect((await Topics.open('x.{table}.{kind}')).of('ais_static', '5')).toBe('x.ais_static.5');
  });

  test.each([
    ['dump1090_msg_3 positions\ndump1090_air aircraft'],
    ['\ufeff# Ours\r\nMSG_3 = positions # airborne\r\n\r\nair\taircraft\r\n'],
    ['kind,topic\n"msg_3","positions"\n,\nair;aircraft;\n'],
    ['msg_3 -> positions\nair: aircraft\nmsg_3 positions'],
  ])('the file %j renames two and leaves the rest', async (text) => {
    const topics = await Topics.open('dump1090_{kind}', file(text));
    const names = ['msg_3', 'air', 'sta'].map((kind) => topics.of('adsb_messages', kind));
    expect(names).toEqual(['positions', 'aircraft', 'dump1090_sta']);
  });

  test.each([
    ['dump1090_msg3 a', /line 1: dump1090_\{kind\} never gives "dump1090_msg3"/],
    ['air a\nair b', /line 2: dump1090_air already goes to a/],
    ['air', /line 1: give two names/],
    ['air a/b', /line 1: "a\/b" cannot be a topic's name/],
  ])('the file %j is refused', async (text, message) => {
    await expect(Topics.open('dump1090_{kind}', file(text))).rejects.toThrow(message);
  });
});

describe('the command, without the client', () => {
  const publish = (...args) => wakeline(['publish', fixture('sbs/readsb.sbs'), ...args], { env: { NODE_PATH: '' } });

  test('says what to install', async () => {
    const { code, stderr } = await publish('--to', 'kafka://broker.invalid/t');
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: .*npm install @confluentinc\/kafka-javascript.*\n$/),
    ]);
  });

  test.each([
    [['--to', 'kafka://broker.invalid/{type}'], /not \{type\}/],
    [['--to', 'kafka://broker.invalid/a b'], /cannot be a topic's name/],
    [['--to', 'kafka://broker.invalid/t', '--no-raw'], /goes with --as json/],
    [['--to', 'kafka://broker.invalid/t', '--table', 'nope'], /no table "nope"/],
    [['--to', 'kafka://broker.invalid/t', '--kafka-config', 'missing'], /Cannot read missing: no such file/],
    [['s3a:///logs', '--to', 'kafka://broker.invalid/t'], /names no bucket/],
  ])('takes %j as a wrong call', async (args, message) => {
    const { code, stderr } = await publish(...args);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});
