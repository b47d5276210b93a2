/** Real packets of every year, against what two other parsers read in them. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PACKETS } from '../../../src/formats/f1/catalogue.ts';
import { decode } from '../../support/decode.ts';
import { CORPUS, corpusFiles } from '../../support/files.ts';
import { COLUMNS, SPELLINGS, squash, UNCOMPARED } from './peer-names.ts';

const WHEELS = ['rear_left', 'rear_right', 'front_left', 'front_right'];
const UNIT =
  /_(seconds|minutes|metres|mps|kph|celsius|kg|psi|radians(_per_second(_squared)?)?|degrees|percent|ratio|newtons|watts|joules|g)$/;

/** A peer's list that is a table of its own here: that table, and the peer's field that counts the entries in use. */
const LISTS = {
  marshalzones: ['marshal_zones', 'nummarshalzones'],
  weatherforecastsamples: ['weather_forecasts', 'numweatherforecastsamples'],
  weekendstructure: ['weekend_sessions', 'numsessionsinweekend'],
  activeaerozonesfull: ['track_zones', 'numactiveaerozonesfull', 'active_aero_full'],
  activeaerozonespartial: ['track_zones', 'numactiveaerozonespartial', 'active_aero_partial'],
  drszones: ['track_zones', 'numdrszones', 'drs'],
  liverycolours: ['livery_colours', 'numcolours'],
  tyrestintsactual: ['final_tyre_stints', 'numtyrestints'],
  tyrestintsvisual: ['final_tyre_stints', 'numtyrestints'],
  tyrestintsendlaps: ['final_tyre_stints', 'numtyrestints'],
  laphistorydata: ['lap_history', 'numlaps'],
  tyrestintshistorydata: ['tyre_stints', 'numtyrestints'],
};

const DATA_SETS = ['playersessionbestdataset', 'personalbestdataset', 'rivalsessionbestdataset'];

/** Where the specification, or a time that is not yet set, gives a number that means "not available". */
const NOT_AVAILABLE = [
  [/car_index$|panel_index$|^(speed_trap_fastest_lap|end_lap_number|penalty_time_seconds|places_gained)$/, 255],
  [/^drs_allowed$/, 255],
  [/^network_id$/, 255, 65535],
  [/^(?!current|pit_|session|flashback|penalty|stop|start).*time_seconds$|^best.*lap_number$|position$/, 0],
  [/activation_distance|suggested_gear|pit_stop_window|speed_trap_fastest_speed/, 0],
  [/^name$/, ''],
];

const NEW_IN_2026 =
  /active_aero|drs_zones|start_reaction|(brakes|control)_assist|line_(high_visibility|colour_blind)|rewind_prompt/;

const squashed = (object) => Object.fromEntries(Object.entries(object).map(([key, value]) => [squash(key), value]));

const columnNames = {};

/** A table's columns by their squashed names, with and without the unit. */
function columnsOf(table, row) {
  const spellings = (column) => [column, column.replace(UNIT, '')].map((name) => [squash(name), column]);
  columnNames[table] ??= new Map(Object.keys(row).flatMap(spellings));
  return columnNames[table];
}

class Comparison {
  faults = new Set();
  compared = 0;

  /** `tables` holds the rows of one packet. */
  packet({ format, packetId, decoded, peer }, tables) {
    Object.assign(this, { format, peer, tables });
    const { name } = PACKETS[packetId];
    const { header = {}, ...body } = squashed(decoded);
    expect(tables[name].length).toBeGreaterThan(0);
    for (const [table, rows] of Object.entries(tables)) this.object(header, table, rows);
    if (name !== 'motion') return this.object(body, name, tables[name]);
    const { carmotiondata, ...player } = body;
    this.object({ carmotiondata }, name, tables.motion);
    this.object(player, 'motion_ex', tables.motion_ex);
  }

  /** Every field of a peer's object must be in each of `rows`. */
  object(object, table, rows, prefix = '') {
    const fields = squashed(object);
    for (const [key, value] of Object.entries(fields)) {
      if (UNCOMPARED.some(([pattern]) => pattern.test(key) || pattern.test(`${table}.${key}`))) continue;
      if (key in LISTS) this.list(key, value, fields, rows[0]);
      else if (DATA_SETS.includes(key)) this.object(value, table, [rows[DATA_SETS.indexOf(key)]]);
      else if (table === 'lap_positions' && Array.isArray(value)) this.positions(value, fields, rows);
      else if (Array.isArray(value) && typeof value[0] === 'object') this.entries(key, value, table, rows);
      else if (Array.isArray(value)) value.map((one, wheel) => this.field(key, one, table, rows, WHEELS[wheel]));
      else if (typeof value === 'object') this.object(value, table, rows, key === 'eventdetails' ? '' : key);
      else if (/(in|time)ms$/.test(key)) this.millis(key, fields, table, rows);
      else if (/timeminutes$/.test(key)) expect(fields).toHaveProperty(key.replace(/minutes$/, 'inms'));
      else if (key === 'lapvalidbitflags') this.validity(value, rows[0]);
      else this.field(prefix + key, value, table, rows);
    }
  }

  entries(key, entries, table, rows) {
    // One peer lists only the slots that the packet counts.
    expect([rows.length, rows[0]?.num_cars ?? rows[0]?.num_players], `${table} ${key}`).toContain(entries.length);
    for (const [i, entry] of entries.entries()) {
      if (typeof entry === 'object') this.object(entry, table, [rows[i]]);
      else this.field(key, entry, table, [rows[i]]);
    }
  }

  /** Entries beyond the count are leftovers, and give no row. */
  list(key, entries, fields, { car_index }) {
    const [table, count, type] = LISTS[key];
    const rows = (this.tables[table] ?? []).filter((row) => row.car_index === car_index && row.zone_type === type);
    this.entries(key, entries.slice(0, Number(fields[count])), table, rows);
  }

  positions(laps, { numlaps, lapstart }, rows) {
    const expected = laps
      .slice(0, numlaps)
      .flatMap((lap, i) => (lap.cars ?? lap.m_cars ?? lap).map((place, car) => [lapstart + i, car, place || null]));
    expect(rows.map((row) => [row.lap_index, row.car_index, row.car_position])).toEqual(expected);
    this.compared += expected.length;
  }

  validity(bits, row) {
    const flags = [row.lap_valid, row.sector_1_valid, row.sector_2_valid, row.sector_3_valid];
    expect(flags).toEqual([1, 2, 4, 8].map((mask) => (bits & mask) !== 0));
  }

  millis(key, fields, table, rows) {
    const name = key.replace(/(in)?ms$/, '');
    // In the history, this peer has already added the minutes.
    const minutes = table === 'lap_history' && this.peer.startsWith('z0mt3c') ? 0 : (fields[`${name}minutes`] ?? 0);
    this.field(name, (fields[key] + minutes * 60_000) / 1000, table, rows);
  }

  field(key, value, table, rows, wheel = '') {
    for (const name of (COLUMNS.get(`${table}.${key}`) ?? COLUMNS.get(key) ?? key).split(',')) {
      const wanted = squash(name + wheel);
      const column = columnsOf(table, rows[0]).get(wanted);
      if (!column) this.faults.add(`${table}: nothing to compare ${key} with`);
      else for (const row of rows) this.cell(table, row, column, value);
    }
  }

  cell(table, row, column, value) {
    const isEnumeration = `${column}_code` in row;
    const isText = ['name', 'session_uid', 'event_code'].includes(column);
    const isWord = typeof value === 'string' && !isText && Number.isNaN(Number(value));
    const ours = isEnumeration && !isWord ? row[`${column}_code`] : row[column];
    const theirs = isText || isWord ? value : this.convert(column, Number(value), ours);
    const isNone = NOT_AVAILABLE.some(([pattern, ...none]) => pattern.test(column) && none.includes(theirs));
    let same = isWord ? sameWord(ours, value) : isNone ? ours === null : ours === theirs;
    // The peer of these years leaves out a gap's whole minutes, and prints 0 for the settings that 2026 added.
    if (column.startsWith('delta_to') && this.format >= 2024) same = Math.round((ours - theirs) * 1000) % 60_000 === 0;
    if (NEW_IN_2026.test(column) && this.format < 2026) same = ours === null && Number(value) === 0;
    this.compared++;
    if (!same) this.faults.add(`${table}.${column}: ours ${ours}, theirs ${value}`);
  }

  /** A peer's number in our unit. */
  convert(column, value, ours) {
    if (/^(pit_lane_tyre_simulation|multiplayer_unsafe_pit_release)$/.test(column)) return value === 0;
    if (typeof ours === 'boolean') return [false, true][value];
    if (value === -1 && /time_trial.*car_index/.test(column)) return 255;
    if (/^world_(forward|right)/.test(column)) return value / 32767;
    if (/^(throttle|steer|brake)_ratio/.test(column) && this.format === 2018) return Math.fround(value / 100);
    if (column.endsWith('_g')) return Math.fround(value);
    return column === 'lap_delta_seconds' ? value / 1000 : value;
  }
}

function sameWord(ours, theirs) {
  const word = squash(theirs.replace(/'(\d\d)/, '20$1'));
  return [word, SPELLINGS.get(word)].includes(squash(String(ours)));
}

/** For each packet in order, its rows by table. */
function byPacket(tables) {
  const packets = new Map();
  for (const [table, rows] of Object.entries(tables)) {
    for (const row of rows) {
      if (!packets.has(row.input_offset)) packets.set(row.input_offset, {});
      const [packet, name] = [packets.get(row.input_offset), table.replace('f1_', '')];
      packet[name] = [...(packet[name] ?? []), row];
    }
  }
  return [...packets].sort(([a], [b]) => a - b).map(([, packet]) => packet);
}

describe.skipIf(!CORPUS).each(CORPUS ? corpusFiles('f1', /\.pcap$/) : [''])('%s', (path) => {
  const peerLines = () => readFileSync(path.replace(/pcap$/, 'jsonl'), 'utf8').trim().split('\n').map(JSON.parse);

  test('every field of every packet and car slot is what the peer read', () => {
    const lines = peerLines();
    const { counts, tables } = decode(readFileSync(path), { allCars: true });
    expect(counts).toMatchObject({ records: lines.length, decoded: lines.length });
    const comparison = new Comparison();
    for (const [i, packet] of byPacket(tables).entries()) {
      comparison.packet(lines[i], packet);
      expect(Object.values(packet)[0][0].received_at).toBe((Date.UTC(lines[i].format, 6, 1, 12) + 50 * i) * 1000);
    }
    expect([...comparison.faults]).toEqual([]);
    expect(comparison.compared).toBeGreaterThan(200 * lines.length);
  });

  test('by default no racing car is left out, and no row is a filler', () => {
    const all = decode(readFileSync(path), { allCars: true }).tables;
    const { counts, tables } = decode(readFileSync(path));
    const racing = (rows) => rows.filter((row) => row.result_status_code >= 2).length;
    expect(counts.rejected).toBe(0);
    expect(racing(tables.f1_lap_data)).toBe(racing(all.f1_lap_data));
    expect(tables.f1_car_status.filter((row) => row.max_rpm === 0)).toEqual([]);
    expect(tables.f1_participants.filter((row) => row.name === null)).toEqual([]);
  });
});
