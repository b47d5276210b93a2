import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { detailsOf } from '../../src/feeds/kafka/headers.ts';
import { Topics } from '../../src/publish/topics.ts';
import { decode } from '../support/decode.ts';
import { fixture } from '../support/files.ts';
import { messagesFrom } from '../support/messages.ts';

async function messages(input, { topic = '{table}.{kind}', ...form } = {}) {
  const whole = { topics: await Topics.open(topic), as: 'raw', raw: true, rejects: true, ...form };
  return messagesFrom(Buffer.from(input), whole);
}

const SBS = [
  'MSG,3,1,1,4CA2D6,1,2024/05/17,09:30:00.016,2024/05/17,09:30:00.050,,37000,,,51.45735,-1.02826,,,0,0,0,0',
  'not "a" record',
  'AIR,,1,1,400F01,1,2024/05/17,09:30:01.000,2024/05/17,09:30:01.000',
];

describe('raw messages', () => {
  test('hold the records in their order, keyed by vehicle, with the rejects among them', async () => {
    const sent = await messages(SBS.join('\r\n'));
    expect(sent.map(({ topic, key, value }) => [topic, key, `${value}`])).toEqual([
      ['adsb_messages.msg_3', '4CA2D6', SBS[0]],
      ['rejects.rejects', null, SBS[1]],
      ['adsb_messages.air', '400F01', SBS[2]],
    ]);
    expect(await messages(SBS.join('\n'), { rejects: false })).toHaveLength(2);
  });

  test('keep the parts of an AIS message together, and send each line once', async () => {
    const text = readFileSync(fixture('ais/every-type.nm4'), 'utf8');
    const sent = await messages(text);
    expect(sent.flatMap(({ value }) => `${value}`.split('\n'))).toEqual(text.trim().split(/\r?\n/));
    expect(`${sent.find(({ topic }) => topic === 'ais_static.5').value}`).toMatch(/VDM,2,1,.*\n.*VDM,2,2,/);
  });

  test('give a Beast stream back byte for byte', async () => {
    const bytes = readFileSync(fixture('modes/traffic.beast'));
    expect(Buffer.concat((await messages(bytes)).map(({ value }) => value)).equals(bytes)).toBe(true);
  });

  test('hold one F1 packet each, keyed by its session', async () => {
    const bytes = readFileSync(fixture('f1/race-2025.pcap'));
    const sent = await messages(bytes, { rejects: false });
    expect(sent).toHaveLength(decode(bytes).counts.decoded);
    // In the header of 2025, the session's UID follows seven bytes.
    expect(sent.filter(({ key, value }) => key !== `${value.readBigUInt64LE(7)}`)).toEqual([]);
    expect(sent.map(({ topic }) => topic)).toContain('f1_car_telemetry.car_telemetry');
  });
});

describe('the time of a message', () => {
  const place = { topic: 't', partition: 1, offset: 7 };

  test('travels in its headers, and an unknown one stays unknown', async () => {
    const [timed, untimed] = await messages(SBS.join('\n'));
    const heard = ({ headers }) => detailsOf({ ...place, timestamp: 5, headers }).time;
    expect([heard(timed), heard(untimed)]).toEqual([Date.parse('2024-05-17T09:30:00.016Z') * 1000, Number.NaN]);
  });

  test("is Kafka's timestamp if another program sent it", () => {
    expect(detailsOf({ ...place, timestamp: 1_700_000_000_123, headers: [{ other: Buffer.of(1) }] })).toEqual({
      time: 1_700_000_000_123_000,
      position: { ...place, checksum: expect.any(Number) },
    });
  });
});

describe('JSON messages', () => {
  test('name their table, and hold typed values and nulls', async () => {
    const [position, reject] = (await messages(SBS.join('\n'), { as: 'json' })).map(({ value }) => JSON.parse(value));
    expect(position).toMatchObject({
      table: 'adsb_messages',
      received_at: '2024-05-17T09:30:00.016000Z',
      kind: 'msg_3',
      icao: '4CA2D6',
      altitude_feet: 37000,
      longitude: -1.02826,
      callsign: null,
      on_ground: false,
      raw: SBS[0],
    });
    expect(reject).toMatchObject({ table: 'rejects', raw_bytes: btoa(SBS[1]) });
  });

  test('can leave out the original record', async () => {
    const [{ value }] = await messages(SBS[0], { as: 'json', raw: false });
    expect(Object.keys(JSON.parse(value)).filter((name) => /^(raw|input)/.test(name))).toEqual(['input']);
  });

  test('give each F1 car its own key, and each float32 back exactly', async () => {
    const bytes = readFileSync(fixture('f1/race-2025.pcap'));
    const sent = (await messages(bytes, { as: 'json', topic: '{table}' })).filter(({ topic }) => topic === 'f1_motion');
    const rows = decode(bytes).tables.f1_motion;
    expect(sent.map(({ key }) => key)).toEqual(rows.map((row) => `${row.session_uid}/${row.car_index}`));
    const seconds = sent.map(({ value }) => JSON.parse(value).session_time_seconds);
    expect(seconds.map(Math.fround)).toEqual(rows.map((row) => row.session_time_seconds));
    expect(seconds.filter((value) => `${value}`.length > 12)).toEqual([]);
  });
});
