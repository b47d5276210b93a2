/** Parsers for option values. Commander reports what they throw as a usage error. */
import { InvalidArgumentError } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^\d[\d_]*$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text.replaceAll('_', ''));
}

export const list = (text: string): string[] => text.split(',').map((item) => item.trim());

/** Exactly `count` numbers, separated by commas. */
export function numbers(text: string, count: number, example: string): number[] {
  const values = list(text).map((item) => (item === '' ? Number.NaN : Number(item)));
  if (values.length === count && values.every(Number.isFinite)) return values;
  throw new InvalidArgumentError(`Give ${count} numbers, as in ${example}.`);
}

/** `64MB` is 64 million bytes, and `64MiB` 64 times 2^20. */
export function byteSize(text: string): number {
  const [, amount, prefix = '', binary] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i)?)?b?$/i.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('Give a size, such as 64MB or 1GB.');
  return Math.round(Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 'kmgt'.indexOf(prefix.toLowerCase()) + 1 : 0));
}

const UNIT_SECONDS: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86_400 };

/** Parses a length of time into seconds. A bare number means seconds. */
export function timeWindow(text: string): number {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?) ?(ms|s|m|min|h|d)?$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('Give a length of time, such as 500ms, 10s or 2m.');
  return Math.round(Number(amount) * UNIT_SECONDS[unit] * 1e6) / 1e6;
}

/** Like `timeWindow`, but the unit is required, because a bare number could be meant as minutes or as bytes. */
export function seconds(text: string): number {
  if (text === '0' || /[smhdn]$/.test(text)) return timeWindow(text);
  throw new InvalidArgumentError('Give a time with its unit, such as 30s, 5m or 1h.');
}

export function place(text: string): { latitude: number; longitude: number } {
  const [latitude, longitude] = numbers(text, 2, '52.3,4.76');
  if (Math.abs(latitude) > 90 || Math.abs(longitude) > 180)
    throw new InvalidArgumentError('That is no place on Earth. Give the latitude first, as in 52.3,4.76.');
  return { latitude, longitude };
}

/** For an option that may be given several times. */
export const repeatable = (text: string, before: string[] = []): string[] => [...before, text];
