import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { sentences, tagBlock } from '../../scripts/ais/encoder.ts';
import { report } from '../../src/analysis/report/report.ts';
import { convert } from '../support/command.ts';
import { scratch } from '../support/files.ts';

/** 2024-05-17 00:00:00, in seconds. */
export const MIDNIGHT = Date.UTC(2024, 4, 17) / 1000;

export function lines(message, { time, source } = {}) {
  const tags = [source && `s:${source}`, time && `c:${time}`].filter(Boolean).join();
  return sentences(message).map((sentence) => (tags && tagBlock(tags)) + sentence);
}

/** AIS counts ten-thousandths of a minute. */
export const position = (latitude, longitude, { mmsi = 257000001, ...heard } = {}) =>
  lines({ type: 1, mmsi, lat: Math.round(latitude * 600_000), lon: Math.round(longitude * 600_000) }, heard);

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A file of these lines, which may be nested. */
export function log(content) {
  const path = join(scratch(), 'log');
  writeFileSync(path, `${content.flat(Infinity).join('\n')}\n`);
  return path;
}

export async function converted(inputs, flags = [], name = 'out') {
  const output = join(scratch(), name);
  await convert([...inputs, '-o', output, ...flags]);
  return output;
}

export async function pageFile(dataset, options = {}) {
  const output = join(scratch(), 'page.html');
  await report(dataset, output, options);
  return output;
}

const words = (node) => node.textContent.replace(/\s+/g, ' ').trim();

/** The page of a dataset, and its panels by title. */
export async function pageOf(dataset, options = {}) {
  const markup = readFileSync(await pageFile(dataset, options), 'utf8');
  const { document } = parseHTML(markup.replace(/<small>|<dd>/g, ' $&'));
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const panel = (title, nth = 0) => {
    const found = all('.panel').filter((node) => words(node.querySelector('h3')) === title)[nth];
    return {
      all: (selector) => all(selector, found),
      note: all('.note, .nothing', found).map(words).join(),
      rows: all('tbody tr', found).map((row) => all('td', row).map(words)),
    };
  };
  return { markup, panel, texts: (selector) => all(selector).map(words) };
}
