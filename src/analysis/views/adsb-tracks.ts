import type { Scope, TableColumns } from '../scope.ts';
import { type View, wrapped } from './view.ts';

export const AIRCRAFT_TABLES = ['adsb_messages', 'modes_frames', 'adsb_states'];

/** Columns that arrive in other messages than positions, and for how many seconds a value is carried forward. */
const CARRIED = { callsign: 600, squawk: 600, speed_knots: 60, track_degrees: 60, vertical_rate_feet_per_minute: 60 };

const OWN = [
  ...['received_at', 'source', 'icao', 'address_type'],
  ...['latitude', 'longitude', 'altitude_feet', 'gnss_altitude_feet', 'on_ground'],
];

const carried = ([name, seconds]: [string, number]) => `coalesce(${name}, CASE
    WHEN received_at <= max(received_at) FILTER (${name} IS NOT NULL) OVER so_far + INTERVAL ${seconds} SECONDS
    THEN last_value(${name} IGNORE NULLS) OVER so_far END) AS ${name}`;

function select(tables: TableColumns, scope: Scope): string {
  const names = AIRCRAFT_TABLES.filter((name) => tables.has(name));
  const hasOffsets = names.every((name) => tables.get(name)?.includes('input_offset'));
  const columns = [...OWN, ...Object.keys(CARRIED), ...(hasOffsets ? ['input_offset'] : [])];
  const sources = names.map((name) => `SELECT ${wrapped(columns, 6, '    ')}\n  FROM ${scope.around(name)}`);
  const isUseful = ['latitude', ...Object.keys(CARRIED)].map((name) => `${name} IS NOT NULL`);
  return `WITH messages AS (
  ${sources.join('\n  UNION ALL\n  ')}
)
SELECT ${wrapped(OWN, 6, '  ')},
  ${Object.entries(CARRIED).map(carried).join(',\n  ')}
FROM messages
WHERE ${isUseful.join('\n  OR ')}
WINDOW so_far AS (
  PARTITION BY icao, address_type
  ORDER BY received_at NULLS FIRST, ${hasOffsets ? 'input_offset' : 'latitude NULLS FIRST'}
  ROWS UNBOUNDED PRECEDING
)
QUALIFY latitude IS NOT NULL AND longitude IS NOT NULL AND ${scope.isSelected}`;
}

export const ADSB_TRACKS: View = {
  name: 'adsb_tracks',
  meaning: 'A row for each position, with the callsign, squawk and speed last heard',
  needs: AIRCRAFT_TABLES,
  select,
};
