import type { Scope, TableColumns } from '../scope.ts';
import { AIRCRAFT_TABLES } from './adsb-tracks.ts';
import type { View } from './view.ts';

const COLUMNS = 'icao, address_type, received_at, latitude, longitude, altitude_feet, callsign, on_ground';

/** Which rows show that an aircraft was heard. */
const IS_HEARD: Readonly<Record<string, string>> = {
  // These three kinds come from the receiver's software and not from the aircraft, as when it has lost contact.
  adsb_messages: "kind NOT IN ('sta', 'sel', 'clk')",
  // A bit error in a Mode S reply gives the address of an aircraft that does not exist.
  modes_frames: 'address_confirmed',
};

function messages(tables: TableColumns, scope: Scope): string {
  const sources = AIRCRAFT_TABLES.filter((name) => tables.has(name)).map((name) => {
    const place = tables.get(name)?.includes('input_offset') ? 'input_offset' : 'row_number() OVER ()';
    return `SELECT ${COLUMNS}, ${place} AS place
  FROM ${scope.around(name)} WHERE ${IS_HEARD[name] ?? 'true'} AND icao IS NOT NULL`;
  });
  return sources.join('\n  UNION ALL\n  ');
}

const BY_AIRCRAFT = 'PARTITION BY icao, address_type ORDER BY received_at NULLS FIRST, place';

export const ADSB_FLIGHT_MESSAGES: View = {
  name: 'helpers.adsb_flight_messages',
  meaning: "A row for each message of an aircraft, with the number of the aircraft's flight",
  needs: AIRCRAFT_TABLES,
  select: (tables, scope) => `WITH messages AS (
  ${messages(tables, scope)}
), marked AS (
  SELECT *, CASE
    WHEN helpers.seconds_between(lag(received_at) OVER earlier, received_at) > flight_gap_minutes() * 60 THEN 1
    -- All of an aircraft's undated messages make one flight.
    WHEN received_at IS NULL THEN 0
    WHEN lag(received_at) OVER earlier IS NULL THEN 1
    -- Between two flights, an aircraft on the ground takes a new callsign.
    WHEN callsign <> last_value(callsign IGNORE NULLS) OVER earlier
      AND last_value(on_ground IGNORE NULLS) OVER earlier
      AND helpers.seconds_between(
        last_value(CASE WHEN callsign IS NOT NULL THEN received_at END IGNORE NULLS) OVER earlier, received_at
      ) <= flight_gap_minutes() * 60 THEN 1
    ELSE 0 END AS starts_flight
  FROM messages
  WINDOW earlier AS (${BY_AIRCRAFT} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
)
SELECT * EXCLUDE (starts_flight), sum(starts_flight) OVER (${BY_AIRCRAFT} ROWS UNBOUNDED PRECEDING) AS flight
FROM marked`,
};

export const ADSB_FLIGHTS: View = {
  name: 'adsb_flights',
  meaning: 'A row for each flight, with its line',
  needs: AIRCRAFT_TABLES,
  select: (_, scope) => `WITH flights AS (
  SELECT icao, address_type, arg_max(callsign, (coalesce(epoch_us(received_at), 0), place)) AS callsign,
    min(received_at) AS first_heard_at, max(received_at) AS last_heard_at, max(altitude_feet) AS max_altitude_feet,
    count(*) AS messages,
    list_sort(list({'time': received_at, 'place': place, 'lat': latitude, 'lon': longitude})
      FILTER (latitude IS NOT NULL AND longitude IS NOT NULL)) AS points
  FROM helpers.adsb_flight_messages
  GROUP BY icao, address_type, flight
  HAVING bool_or(${scope.isSelected})
)
SELECT * EXCLUDE (points), coalesce(len(points), 0) AS positions, helpers.line_through(points) AS geometry
FROM flights`,
};
