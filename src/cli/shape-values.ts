/** Parsers for the values of filters. A list option that is given twice has both lists. */
import { readFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { explain } from '../errors.ts';
import { parseIdFile, spellId } from '../filters/ids.ts';
import { list, numbers } from './parse.ts';

export const box = (text: string): number[] => numbers(text, 4, '3.2,51.5,7.3,53.7');

export const types = (text: string, before: string[] = []): string[] => [...before, ...list(text)];

export function ids(text: string, before: string[] = []): string[] {
  const items = text.split(/[\s,;]+/).filter(Boolean);
  if (items.every(spellId)) return [...before, ...items];
  try {
    return [...before, ...parseIdFile(readFileSync(text), text)];
  } catch (error) {
    const context = 'It is no list of MMSIs or ICAO addresses, and no file that can be read';
    throw new InvalidArgumentError(explain('usage', context, error).message);
  }
}
