/** The list of flights. */
import { count } from '../../number-text.ts';
import { literal } from '../sql.ts';
import { type Content, type Field, html, named, panel, table } from './html.ts';
import type { Reader } from './reader.ts';
import { duration, instant } from './words.ts';

interface Flight {
  readonly icao: string;
  readonly callsign: string | null;
  readonly first: number | null;
  readonly last: number | null;
  readonly highest: number | null;
  readonly messages: number;
  readonly positions: number;
}

const MAX_FLIGHTS = 20;

/**
 * The latest flights. It returns one more than the page lists, to show whether there are more. It reads the temporary
 * table `aircraft`.
 */
export async function latestFlights(reader: Reader): Promise<Flight[]> {
  // The latest flights are those of the aircraft heard last, so the messages of all others need no sorting.
  // In a box, they are those of the aircraft that had a position last.
  const lastBy = (time: string) =>
    `(SELECT id FROM aircraft ORDER BY ${time} DESC NULLS LAST, messages DESC, id LIMIT ${MAX_FLIGHTS + 1})`;
  const latest = await reader.rows<{ id: string }>(`${lastBy('last_heard_at')} UNION ${lastBy('last_placed_at')}`);
  if (latest.length === 0) return [];
  return reader.rows(`
    SELECT icao, callsign, epoch_ms(first_heard_at) AS first, epoch_ms(last_heard_at) AS last,
      max_altitude_feet AS highest, messages, positions
    FROM adsb_flights WHERE icao IN (${latest.map(({ id }) => literal(id))})
    ORDER BY last_heard_at DESC NULLS LAST, messages DESC, icao LIMIT ${MAX_FLIGHTS + 1}`);
}

const FIELDS: readonly Field<Flight>[] = [
  { title: 'Callsign', cell: ({ callsign }) => callsign !== null && html`<b>${named(callsign)}</b>` },
  { title: 'Address', cell: ({ icao }) => html`<code>${named(icao)}</code>` },
  { title: 'First heard', look: 'dim', cell: ({ first }) => first !== null && instant(first) },
  {
    title: 'Heard for',
    look: 'number',
    cell: ({ first, last }) => first !== null && duration((last ?? first) - first),
  },
  { title: 'Highest, ft', look: 'number', cell: ({ highest }) => highest !== null && count(highest) },
  { title: 'Positions', look: 'number', cell: ({ positions }) => count(positions) },
  { title: 'Messages', look: 'number', cell: ({ messages }) => count(messages) },
];

/** A column that no flight fills is left out. */
export function flightsPanel(flights: readonly Flight[]): Content {
  if (flights.length === 0) return undefined;
  const listed = flights.slice(0, MAX_FLIGHTS).sort((a, b) => (a.first ?? 0) - (b.first ?? 0));
  const which = flights[0].last === null ? 'with the most messages' : 'that were heard last';
  return panel(
    'Flights',
    table(
      listed,
      FIELDS.filter(({ cell }) => listed.some(cell)),
    ),
    flights.length > MAX_FLIGHTS && html`The ${MAX_FLIGHTS} ${which}. <code>adsb_flights</code> has all.`,
  );
}
