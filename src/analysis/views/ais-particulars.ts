/** What was known of each ship at each time, for the views of movement to join. */
import { tableNamed } from '../../formats/registry.ts';
import { noRows } from '../ddl.ts';
import { SHIP_TABLES } from './ais-fixes.ts';
import { particularsSources } from './ais-vessels.ts';
import type { View } from './view.ts';

const COLUMNS = ['name', 'ship_type', 'length_metres', 'beam_metres'];

/** Gives the rows of `table` their ship's particulars as of the time in `column`. */
export const joinParticulars = (table: string, column: string): string =>
  `ASOF LEFT JOIN helpers.ais_particulars AS ship ON ship.mmsi = ${table}.mmsi AND ship.since <= ${table}.${column}`;

const asKnown = (name: string) =>
  `coalesce(last_value(${name} IGNORE NULLS) OVER so_far, first_value(${name} IGNORE NULLS) OVER later) AS ${name}`;

export const AIS_PARTICULARS: View = {
  name: 'helpers.ais_particulars',
  meaning: "A row for each time that a ship's name, type or size was heard",
  needs: SHIP_TABLES,
  select(tables, scope) {
    const columns = ['mmsi', 'received_at', ...COLUMNS];
    const sources = particularsSources(tables, scope).map((source) => `SELECT ${columns.join(', ')}\n  ${source}`);
    return `WITH messages AS (
  ${sources.join('\n  UNION ALL\n  ') || noRows(tableNamed('ais_static'), columns)}
), moments AS (
  -- A message without a time counts as the oldest.
  SELECT mmsi, coalesce(received_at, '-infinity') AS heard_at,
    ${COLUMNS.map((name) => `max(${name}) AS ${name}`).join(', ')}
  FROM messages
  WHERE ${COLUMNS.map((name) => `${name} IS NOT NULL`).join(' OR ')}
  GROUP BY ALL
)
-- Each field is as last heard, or else as first heard later. That also joins the two parts of type 24.
SELECT mmsi, CASE WHEN row_number() OVER so_far = 1 THEN '-infinity' ELSE heard_at END AS since,
  ${COLUMNS.map(asKnown).join(',\n  ')}
FROM moments
WINDOW so_far AS (PARTITION BY mmsi ORDER BY heard_at ROWS UNBOUNDED PRECEDING),
  later AS (PARTITION BY mmsi ORDER BY heard_at ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)`;
  },
};
