/** Numbers and times as the page spells them. Times are milliseconds, in UTC. */

import { count } from '../../number-text.ts';

/** As 12K or 3.4M. */
export const brief = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 }).format;

export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (part > 0 && share < 0.05) return '<0.1%';
  return part < whole && share >= 99.95 ? '>99.9%' : `${share.toFixed(1)}%`;
}

export const instant = (time: number): string =>
  new Date(time)
    .toISOString()
    .replace('T', ' ')
    .replace(/\.\d+Z/, '');

const UNITS = Object.entries({ d: 86_400, h: 3600, min: 60, s: 1 });

/** In its two largest units, as 3 h 20 min. */
export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const largest = UNITS.findIndex(([, length]) => seconds >= length);
  if (largest < 0) return '0 s';
  const parts = UNITS.map(([unit, length], i) => {
    const amount = Math.floor((i > 0 ? seconds % UNITS[i - 1][1] : seconds) / length);
    return amount > 0 && `${count(amount)} ${unit}`;
  });
  return parts
    .slice(largest, largest + 2)
    .filter(Boolean)
    .join(' ');
}

/** As 1:23.456. */
export function lapTime(seconds: number): string {
  const thousandths = Math.round(seconds * 1000);
  return `${Math.floor(thousandths / 60_000)}:${((thousandths % 60_000) / 1000).toFixed(3).padStart(6, '0')}`;
}

/** An enumeration's label. */
export const spaced = (label: string): string => label.replaceAll('_', ' ');
