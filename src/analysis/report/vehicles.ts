/** The ships and aircraft that were heard most. */

import { count } from '../../spelling.ts';
import { AIS_VESSELS } from '../views/ais-vessels.ts';
import { bar, type Html, html, named, nothing, panel, table } from './html.ts';
import { type Reader, unionOf } from './reader.ts';
import { spaced } from './words.ts';

export interface Vehicle {
  readonly id: string;
  readonly name: string | null;
  readonly details: readonly (string | null)[];
  readonly messages: number;
  /** How many vehicles there are in all. */
  readonly fleet: number;
}

const MOST_HEARD = 12;
const RANKED = `messages, count(*) OVER () AS fleet`;
const BUSIEST = `ORDER BY messages DESC, id LIMIT ${MOST_HEARD}`;

export async function vesselsOf(reader: Reader): Promise<Vehicle[]> {
  if (!AIS_VESSELS.needs.some((name) => reader.tables.has(name))) return [];
  return reader.rows(`
    SELECT printf('%09d', mmsi) AS id, name, [flag_country, ship_category] AS details, ${RANKED}
    FROM ais_vessels ${BUSIEST}`);
}

export function aircraftOf(reader: Reader, tables: readonly string[]): Promise<Vehicle[]> {
  // Noise in a Mode S reply reads as the address of an aircraft that is not there.
  const believed = tables.map((name) => (name === 'modes_frames' ? `${name} WHERE address_confirmed` : name));
  return reader.rows(`
    SELECT id, name, [format('up to {:,} ft', highest)] AS details, ${RANKED}
    FROM (
      SELECT icao AS id, count(*) AS messages, max(altitude_feet) AS highest,
        arg_max(callsign, coalesce(epoch_us(received_at), 0)) AS name
      FROM ${unionOf(believed, 'icao, callsign, altitude_feet, received_at')}
      WHERE icao IS NOT NULL GROUP BY icao
    ) ${BUSIEST}`);
}

function identity({ id, name, details }: Vehicle): Html {
  const known = [name === null ? null : id, ...details].filter((detail) => detail !== null);
  return html`<b>${named(name ?? id)}</b><small>${named(spaced(known.join(' · ')))}</small>`;
}

export function vehiclesPanel(vehicles: readonly Vehicle[], title: string): Html {
  if (vehicles.length === 0) return panel(title, nothing('None was heard.'));
  const heard = ({ messages }: Vehicle) => [count(messages), bar(messages / vehicles[0].messages)];
  return panel(
    title,
    table(vehicles, [
      { title: 'Name', cell: identity },
      { title: 'Messages', look: 'number', cell: heard },
    ]),
  );
}
