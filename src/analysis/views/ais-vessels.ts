import { countryOfMid } from '../../formats/ais/mmsi.ts';
import { tableNamed } from '../../formats/registry.ts';
import { noRows } from '../ddl.ts';
import type { Scope, TableColumns } from '../scope.ts';
import { type View, wrapped } from './view.ts';

/** What a vessel says of itself. Type 24 sends the name in one message and the rest in another. */
const PARTICULARS = [
  ...['name', 'call_sign', 'imo', 'ship_type', 'ship_type_code', 'ship_category'],
  ...['length_metres', 'beam_metres', 'draught_metres', 'destination'],
];

/** The types that ships and search aircraft send of their own position. */
export const POSITION_TYPES = '1, 2, 3, 9, 18, 19, 27';

/**
 * Whether a row of `ais_reports` is of a ship or a search aircraft. Many sources give no message type, and then the
 * kind of station tells, or else the form of the MMSI.
 */
export const reportIsOf = (types: string): string => `coalesce(message_type IN (${types}),
    transceiver NOT IN ('base_station', 'aton'), mmsi_kind NOT IN ('coast_station', 'aton'), true)`;

const VESSEL_TYPES = `${POSITION_TYPES}, 5, 24`;

/**
 * The tables in which a vessel's messages are counted. Application tables such as `ais_weather` are left out, because
 * they repeat rows of `ais_binary`.
 */
const HEARD_IN = [
  'ais_positions',
  'ais_static',
  'ais_base_stations',
  'ais_aids',
  'ais_safety',
  'ais_binary',
  'ais_link',
];

function messages(tables: TableColumns): string {
  const once = (name: string) =>
    name === 'ais_static' && tables.has('ais_positions') ? ' WHERE message_type <> 19' : '';
  const isVessel = (name: string) =>
    name === 'ais_reports' ? reportIsOf(VESSEL_TYPES) : `message_type IN (${VESSEL_TYPES})`;
  return [...HEARD_IN, 'ais_messages', 'ais_reports']
    .filter((name) => tables.has(name))
    .map((name) => `SELECT mmsi, received_at, ${isVessel(name)} AS is_vessel FROM ${name}${once(name)}`)
    .join('\n  UNION ALL ');
}

/** A sort key: by time, with undated rows first, and then by the order of the rows. */
const RECENCY =
  'coalesce(epoch_us(received_at), -(1::BIGINT << 62))::HUGEINT * (1::BIGINT << 48) + row_number() OVER ()';

/** A `FROM … WHERE …` for each table in which vessels describe themselves. */
export function particularsSources(tables: TableColumns, scope: Scope): string[] {
  const table = ['ais_static', 'ais_messages'].find((name) => tables.has(name));
  return [
    ...(table ? [`FROM ${scope.around(table)} WHERE message_type IN (5, 19, 24)`] : []),
    ...(tables.has('ais_reports') ? [`FROM ${scope.around('ais_reports')} WHERE ${reportIsOf(VESSEL_TYPES)}`] : []),
  ];
}

function particulars(tables: TableColumns, scope: Scope): string {
  const columns = [...PARTICULARS, 'flag_country'];
  const latest = (name: string) => `arg_max(${name}, recency) AS ${name}`;
  const sources = particularsSources(tables, scope).map(
    (source) => `SELECT mmsi, ${RECENCY} AS recency,\n      ${wrapped(columns, 6, '      ')}\n    ${source}`,
  );
  if (sources.length === 0) return noRows(tableNamed('ais_static'), ['mmsi', ...columns]);
  return `-- The latest value of each field that is not null, which joins the two parts of type 24.
  SELECT mmsi,
    ${columns.map(latest).join(',\n    ')}
  FROM (
    ${sources.join('\n    UNION ALL ')}
  )
  GROUP BY mmsi`;
}

function flags(): string {
  const mids = Array.from({ length: 1000 }, (_, mid) => mid).filter(countryOfMid);
  const entries = mids.map((mid) => `${mid}:'${countryOfMid(mid)}'`);
  return wrapped(entries, 11, '    ');
}

export const AIS_VESSELS: View = {
  name: 'ais_vessels',
  meaning: 'A row for each vessel, with its latest particulars',
  needs: ['ais_positions', 'ais_static', 'ais_messages', 'ais_reports'],
  select: (tables, scope) => `WITH messages AS (
  ${messages(tables)}
), heard AS (
  SELECT mmsi, min(received_at) AS first_heard_at, max(received_at) AS last_heard_at, count(*) AS messages
  FROM messages
  GROUP BY mmsi
  HAVING bool_or(is_vessel)
), particulars AS (
  ${particulars(tables, scope)}
)
SELECT mmsi, ${wrapped(PARTICULARS, 6, '  ')},
  -- A ship that sent only positions has its flag in the first three digits of its MMSI.
  coalesce(flag_country, MAP {
    ${flags()}
  }[mmsi // 1000000]) AS flag_country,
  first_heard_at, last_heard_at, messages, is_shared_mmsi(mmsi) AS is_shared_mmsi
FROM heard LEFT JOIN particulars USING (mmsi)
WHERE ${scope.wasInBox('mmsi')}`,
};
