/** readsb's traces and `aircraft.json`, as its README-json.md describes them. They are in feet and knots. */
import { RateSource } from '../../adsb/columns.ts';
import { SECOND } from '../../clock.ts';
import { AIRCRAFT, feet, seconds } from '../aircraft-fields.ts';
import { converted, type Field, flag, labelled, number, text } from '../fields.ts';
import { type JsonList, type JsonSource, rowsOfList } from '../source.ts';
import { ADSB_STATES } from '../tables.ts';

const height = feet('altitude_feet');

/** A number of feet, or the word `ground`. */
const altitude: Field = {
  columns: ['altitude_feet', 'on_ground'],
  read: (text, times) => (text === 'ground' ? [undefined, true] : height.read(text, times)),
  plain: height.plain,
};

/** Seconds. Some services that pass readsb's JSON on give milliseconds, which as seconds would be far in the future. */
const unixTime = converted('received_at', (value) => {
  const micros = Math.round(value * (value < 8e9 ? SECOND : SECOND / 1000));
  return micros >= 0 && micros < 8e9 * SECOND ? micros : Number.NaN;
});

const speed = number('speed_knots', 0);
const airspeed = number('indicated_airspeed_knots', 0, 2 ** 15 - 1);
const roll = number('roll_degrees', -180, 180);

const EMERGENCIES = ['general', 'lifeguard', 'minfuel', 'nordo', 'unlawful', 'downed', 'reserved'];

/** What both a snapshot's aircraft and a trace's details may have. */
const SHARED = {
  'hex|icao': AIRCRAFT.address,
  r: text('registration'),
  t: text('aircraft_type'),
  flight: AIRCRAFT.callsign,
  squawk: AIRCRAFT.squawk,
  category: text('emitter_category'),
  emergency: labelled(['emergency'], { none: false, ...Object.fromEntries(EMERGENCIES.map((kind) => [kind, true])) }),
  alert: flag('alert'),
  spi: flag('spi'),
  alt_geom: feet('gnss_altitude_feet'),
  geom_rate: feet('gnss_rate'),
  ias: airspeed,
  roll,
};

/** Takes the barometric vertical rate, or else the other. An aircraft with an altitude is not on the ground. */
function finishHeights(column: (name: string) => Float64Array) {
  const names = ['vertical_rate_feet_per_minute', 'vertical_rate_source', 'gnss_rate', 'altitude_feet', 'on_ground'];
  const [rates, sources, gnssRates, altitudes, onGround] = names.map(column);
  return (row: number) => {
    if (!Number.isNaN(altitudes[row])) onGround[row] = 0;
    const isBarometric = !Number.isNaN(rates[row]);
    if (!isBarometric) rates[row] = gnssRates[row];
    if (!Number.isNaN(rates[row])) sources[row] = isBarometric ? RateSource.barometric : RateSource.gnss;
  };
}

const FLAG = { stale: 1, newLeg: 2, gnssRate: 4, gnssAltitude: 8 };

/** Every point has its seconds, a latitude and a longitude. */
const POINTS: JsonList = { key: 'trace', shared: ['icao', 'r', 't', 'timestamp'], leastValues: 3, details: 8 };

export const READSB_TRACE: JsonSource = {
  name: 'readsb-trace',
  title: "readsb's traces",
  table: ADSB_STATES,
  signatures: [/"icao"\s*:/, /"trace"\s*:\s*\[/],
  fields: {
    ...SHARED,
    timestamp: unixTime,
    0: seconds('elapsed'),
    1: AIRCRAFT.latitude,
    2: AIRCRAFT.longitude,
    3: altitude,
    4: speed,
    // On the ground this is the heading, as it is in a surface position of ADS-B.
    5: AIRCRAFT.track,
    6: number('flags', 0, 2 ** 30),
    7: feet('vertical_rate_feet_per_minute'),
    10: feet('gnss_altitude_feet'),
    11: feet('gnss_rate'),
    12: airspeed,
    13: roll,
  },
  finish(column) {
    const [times, elapsed, flags, stale, newLeg] = ['received_at', 'elapsed', 'flags', 'stale_position', 'new_leg'].map(
      column,
    );
    const [altitudes, gnssAltitudes, sources] = ['altitude_feet', 'gnss_altitude_feet', 'vertical_rate_source'].map(
      column,
    );
    const addHeights = finishHeights(column);
    return (row) => {
      times[row] += elapsed[row];
      addHeights(row);
      if (Number.isNaN(flags[row])) return;
      stale[row] = Math.sign(flags[row] & FLAG.stale);
      newLeg[row] = Math.sign(flags[row] & FLAG.newLeg);
      if (flags[row] & FLAG.gnssRate && !Number.isNaN(sources[row])) sources[row] = RateSource.gnss;
      if (flags[row] & FLAG.gnssAltitude && !Number.isNaN(altitudes[row])) {
        gnssAltitudes[row] = altitudes[row];
        altitudes[row] = Number.NaN;
      }
    };
  },
  list: POINTS,
  rows: rowsOfList(POINTS),
};

export const AIRCRAFT_JSON: JsonSource = {
  name: 'aircraft-json',
  title: 'aircraft.json',
  table: ADSB_STATES,
  signatures: [/"now"\s*:/, /"aircraft"\s*:\s*\[|"hex"\s*:/],
  fields: {
    ...SHARED,
    now: unixTime,
    seen_pos: seconds('position_age'),
    seen: seconds('message_age'),
    lat: AIRCRAFT.latitude,
    lon: AIRCRAFT.longitude,
    // The second names are those of old dump1090.
    'alt_baro|altitude': altitude,
    'gs|speed': speed,
    'baro_rate|vert_rate': feet('vertical_rate_feet_per_minute'),
    track: AIRCRAFT.track,
  },
  // An aircraft with no position has the time at which it was last heard.
  finish(column) {
    const [times, positionAges, messageAges] = ['received_at', 'position_age', 'message_age'].map(column);
    const addHeights = finishHeights(column);
    return (row) => {
      times[row] -= Number.isNaN(positionAges[row]) ? messageAges[row] || 0 : positionAges[row];
      addHeights(row);
    };
  },
  rows(record, row) {
    const { aircraft, now = null, hex } = record;
    if (Array.isArray(aircraft)) for (const one of aircraft) row({ now }, one);
    else if (hex !== undefined) row(record);
    return Array.isArray(aircraft) || hex !== undefined;
  },
};
