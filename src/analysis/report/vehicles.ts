/** The ships and aircraft that were heard most. */

import { count } from '../../number-text.ts';
import { bar, type Content, type Html, html, named, panel, table } from './html.ts';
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
export const RANKED = `messages, count(*) OVER () AS fleet`;
export const BUSIEST = `ORDER BY messages DESC, id LIMIT ${MOST_HEARD}`;

function identity({ id, name, details }: Vehicle): Html {
  const known = [name === null ? null : id, ...details].filter((detail) => detail !== null);
  return html`<b>${named(name ?? id)}</b><small>${named(spaced(known.join(' · ')))}</small>`;
}

export function vehiclesPanel(vehicles: readonly Vehicle[], title: string): Content {
  if (vehicles.length === 0) return undefined;
  const heard = ({ messages }: Vehicle) => [count(messages), bar(messages / vehicles[0].messages)];
  return panel(
    title,
    table(vehicles, [
      { title: 'Name', cell: identity },
      { title: 'Messages', look: 'number', cell: heard },
    ]),
  );
}
