/** Says which rows the page is about. */
import type { Selection } from '../../filters/selection.ts';
import { count } from '../../number-text.ts';
import { instant } from './words.ts';

const MAX_IDS = 10;

/** Undefined for a page about all rows. */
export function selectionNote({ from, until, bbox, ids }: Selection): string | undefined {
  const times = Object.entries({ from, before: until }).flatMap(([word, micros]) =>
    micros === undefined ? [] : `${word} ${instant(micros / 1000)}`,
  );
  const more = ids && ids.length > MAX_IDS ? ` and ${count(ids.length - MAX_IDS)} more` : '';
  const filters = [
    times.length > 0 && `received ${times.join(' and ')} UTC`,
    bbox && `in the box ${bbox.join(', ')} (west, south, east, north), or with no position`,
    ids && `of ${ids.slice(0, MAX_IDS).join(', ')}${more}`,
  ].filter(Boolean);
  return filters.length > 0 ? `This page counts only the rows ${filters.join('; ')}.` : undefined;
}
