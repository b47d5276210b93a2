/** Packets written byte by byte at the published offsets, so that nothing here rests on our own layouts. */
import { describe, expect, test } from 'vitest';
import { framed, pcap } from '../../../scripts/f1/capture.ts';
import { F1 } from '../../../src/formats/f1/format.ts';
import { decode } from '../../support/decode.ts';

/** A zeroed packet. `writes` are `[offset, Buffer's name for the type, value]`. */
function packet(year, id, size, ...writes) {
  const bytes = Buffer.alloc(size);
  bytes.writeUInt16LE(year);
  bytes[year === 2018 ? 3 : year < 2023 ? 5 : 6] = id;
  for (const [at, type, value] of writes) {
    if (type === 'Text') Buffer.from(value).copy(bytes, at);
    else bytes[`write${type}`](value, at);
  }
  return bytes;
}

const byte = (at, value) => [at, 'UInt8', value];

const read = (packets, options) =>
  decode(Buffer.concat([...pcap(framed([packets].flat().map((bytes) => ({ time: 1e15, bytes }))))]), options);

describe('one schema for all years', () => {
  test('throttle is 0 to 1, whether it came as a percentage or as a float', () => {
    const old = packet(2018, 6, 1085, byte(21 + 19 * 53 + 2, 37), [21 + 19 * 53 + 3, 'Int8', -100]);
    const recent = packet(2026, 6, 1448, [29 + 23 * 59 + 2, 'FloatLE', 0.37]);
    expect(read([old, recent]).tables.f1_car_telemetry).toMatchObject([
      { car_index: 19, throttle_ratio: Math.fround(0.37), steer_ratio: -1, rev_lights_bits: null },
      { car_index: 23, throttle_ratio: Math.fround(0.37), rev_lights_bits: 0 },
    ]);
  });

  test('times are seconds, whether they came as floats, milliseconds, or minutes and milliseconds', () => {
    const rows = read([
      packet(2019, 2, 843, [23, 'FloatLE', 83.5]),
      packet(2021, 2, 970, [24, 'UInt32LE', 83_456]),
      packet(2024, 2, 1285, [37, 'UInt16LE', 1100], byte(39, 1), [46, 'UInt16LE', 250], byte(48, 2)),
    ]).tables.f1_lap_data;
    expect(rows).toMatchObject([
      { last_lap_time_seconds: 83.5, sector_1_time_seconds: null, current_lap_time_seconds: 0 },
      { last_lap_time_seconds: 83.456 },
      { last_lap_time_seconds: null, sector_1_time_seconds: 61.1, delta_to_race_leader_seconds: 120.25 },
    ]);
  });

  test('the g-forces of 2026 are thousandths', () => {
    const [row] = read(packet(2026, 0, 1325, [29 + 36, 'Int16LE', -2500], [29 + 24, 'Int16LE', 32767])).tables
      .f1_motion;
    expect(row).toMatchObject({ lateral_g: -2.5, world_forward_x: 1 });
  });

  test('a code whose meaning moved has the label of its own year', () => {
    const modes = read([packet(2020, 7, 1344, byte(24 + 47, 2)), packet(2021, 7, 1058, byte(24 + 33, 2))]);
    expect(modes.tables.f1_car_status.map((row) => row.ers_deploy_mode)).toEqual(['overtake', 'hotlap']);
    const types = read([packet(2023, 1, 644, byte(35, 10)), packet(2024, 1, 753, byte(35, 10))]);
    expect(types.tables.f1_session.map((row) => row.session_type)).toEqual(['race', 'sprint_shootout_1']);
  });

  test('a code without a label keeps its number', () => {
    const [row] = read(packet(2026, 1, 926, byte(694, 78), [36, 'Int8', -1])).tables.f1_session;
    expect(row).toMatchObject({ game_mode: null, game_mode_code: 78, track: null, track_code: -1 });
  });

  test("the player's half of an old motion packet is a row of f1_motion_ex, with its wheels named", () => {
    const speeds = [1, 2, 3, 4].map((value, i) => [1269 + 4 * i, 'FloatLE', value]);
    expect(read(packet(2018, 0, 1341, byte(20, 7), ...speeds)).tables.f1_motion_ex).toMatchObject([
      {
        car_index: 7,
        is_player: true,
        wheel_speed_rear_left_mps: 1,
        wheel_speed_rear_right_mps: 2,
        wheel_speed_front_left_mps: 3,
        wheel_speed_front_right_mps: 4,
        chassis_yaw_radians: null,
      },
    ]);
  });

  test('a name has one type in all tables', () => {
    const types = new Map();
    for (const [name, { type, labels }] of F1.tables.flatMap(({ columns }) => Object.entries(columns))) {
      expect({ type, labels }, name).toEqual(types.get(name) ?? { type, labels });
      types.set(name, { type, labels });
    }
  });
});

describe('the header', () => {
  test('a session UID keeps all 64 bits, and a frame all 32', () => {
    const uid = (value) => packet(2018, 1, 147, [4, 'BigUInt64LE', value], [16, 'UInt32LE', 2 ** 32 - 1]);
    const rows = read([uid(2n ** 64n - 1n), uid(2n ** 64n - 2n), uid(0n)]).tables.f1_session;
    expect(rows.map((row) => row.session_uid)).toEqual(['18446744073709551615', '18446744073709551614', '0']);
    expect(rows[0].frame).toBe(4_294_967_295);
  });

  test('a spectator is the player of no car', () => {
    const rows = read(packet(2024, 10, 953, byte(27, 255))).tables.f1_car_damage;
    expect(rows.filter((row) => row.is_player !== false || row.player_car_index !== null)).toEqual([]);
  });
});

describe('car slots', () => {
  const slots = (rows) => rows.map((row) => row.car_index);

  test('blank slots are left out unless all cars are asked for', () => {
    const bytes = packet(2024, 6, 1352, byte(29 + 3 * 60, 200), byte(29 + 22 * 60 - 1, 1));
    expect(slots(read(bytes).tables.f1_car_telemetry)).toEqual([3, 21]);
    expect(read(bytes, { allCars: true }).tables.f1_car_telemetry).toHaveLength(22);
  });

  test('a leftover of fuel does not make a slot a car', () => {
    const bytes = packet(2024, 7, 1239, [29 + 17, 'UInt16LE', 13_000], [29 + 55 + 13, 'FloatLE', 0.6]);
    expect(slots(read(bytes).tables.f1_car_status)).toEqual([0]);
  });

  test('participants are those counted and those named, not those filled with 255', () => {
    const bytes = packet(2022, 4, 1257, byte(24, 2), byte(25 + 2 * 56 + 1, 255), [25 + 5 * 56 + 7, 'Text', 'Rival']);
    expect(slots(read(bytes).tables.f1_participants)).toEqual([0, 1, 5]);
  });

  test('an undamaged car is kept', () => {
    expect(read(packet(2022, 10, 948)).tables.f1_car_damage).toHaveLength(22);
  });

  test('a packet with no car is kept as a reject', () => {
    const bytes = packet(2024, 6, 1352);
    expect(read(bytes).tables).toMatchObject({
      rejects: [{ reason: 'no_active_car', raw_bytes: new Uint8Array(bytes) }],
    });
  });
});

describe('lists, names and events', () => {
  test('a count beyond its array gives the whole array, and only the first row holds the datagram', () => {
    const bytes = packet(2025, 11, 1460, byte(29, 4), byte(30, 2), byte(31, 9), byte(36 + 13, 0b0101));
    const { tables, counts } = read(bytes);
    expect(counts).toMatchObject({ records: 1, decoded: 1 });
    expect(tables.f1_session_history).toMatchObject([{ num_tyre_stints: 9, raw_bytes: new Uint8Array(bytes) }]);
    expect(tables.f1_tyre_stints).toMatchObject(Array(8).fill({ car_index: 4, raw_bytes: null }));
    expect(tables.f1_lap_history).toMatchObject([
      { lap_number: 1, lap_valid: true, sector_1_valid: false, sector_2_valid: true, sector_3_valid: false },
      { lap_number: 2, lap_valid: false },
    ]);
  });

  test('with one table chosen, its first row holds the datagram and other packets are filtered', () => {
    const bytes = packet(2025, 11, 1460, byte(30, 1));
    const { tables, counts } = read([bytes, packet(2025, 6, 1352)], { table: 'f1_lap_history' });
    expect(counts).toMatchObject({ records: 2, decoded: 1, filtered: 1 });
    expect(tables).toMatchObject({ f1_lap_history: [{ raw_bytes: new Uint8Array(bytes) }] });
  });

  test('a name ends at its first NUL, and one that is cut inside a character stays valid text', () => {
    const cut = Buffer.from(`${'x'.repeat(31)}é`).subarray(0, 32);
    const bytes = packet(2025, 4, 1284, byte(29, 3), [37, 'Text', 'PÉREZ\0old'], [37 + 57, 'Text', cut]);
    expect(read(bytes).tables.f1_participants.map((row) => row.name)).toEqual([
      'PÉREZ',
      `${'x'.repeat(31)}\ufffd`,
      null,
    ]);
  });

  test('an event fills its own columns, and ignores the leftovers after them', () => {
    const event = (letters, ...writes) => packet(2026, 3, 45, [29, 'Text', `${letters}leftoverbyte`], ...writes);
    const collision = event('COLL', byte(33, 3), byte(34, 9), byte(35, 2));
    expect(read([collision, event('CHQF'), event('NEWS')]).tables.f1_event).toMatchObject([
      { event: 'collision', car_index: 3, other_car_index: 9, collision_severity: 'high', lap_time_seconds: null },
      { event: 'chequered_flag', car_index: null, is_player: null, num_lights: null },
      { event: null, event_code: 'NEWS', car_index: null },
    ]);
  });
});

test.each([
  ['unknown_type', 'a year to come', packet(2027, 0, 1325)],
  ['unknown_type', 'an id that its year lacks', packet(2019, 8, 839)],
  ['wrong_length', 'a byte too few', packet(2024, 6, 1351)],
  ['wrong_length', 'a byte too many', packet(2024, 6, 1353)],
  ['wrong_length', 'less than a header', packet(2024, 6, 4)],
  ['unrecognised', 'something else', Buffer.from('hello')],
  ['unrecognised', 'nothing', Buffer.alloc(0)],
])('%s is the reason for %s, and the next packet is read', (reason, _what, bytes) => {
  const { tables } = read([bytes, packet(2018, 1, 147)]);
  expect(tables.rejects).toMatchObject([{ reason, raw_bytes: new Uint8Array(bytes), received_at: 1e15 }]);
  expect(tables.f1_session).toHaveLength(1);
});
