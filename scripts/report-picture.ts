/** Makes docs/report.png from a generated day of ships: `npm run build && npx tsx scripts/report-picture.ts`. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { report } from '../dist/analysis/report/report.js';
import { convert } from '../dist/index.js';
import { tagBlock } from './ais/encoder.ts';
import { aisTraffic } from './ais/traffic.ts';
import { Random } from './random.ts';

const START = Date.UTC(2024, 4, 17);
const RATE = 5;

/** Busier by day, with one outage and a few cut lines. */
function* lines(): Generator<string> {
  const random = new Random(8);
  for (const { sentences, time, station } of aisTraffic(RATE * 86_400, { start: START, rate: RATE, vessels: 600 })) {
    const hour = (time - START / 1000) / 3600;
    const isDown = hour > 14.2 && hour < 15;
    if (isDown || !random.chance(0.75 - 0.25 * Math.cos(((hour - 1) * Math.PI) / 12))) continue;
    const tag = tagBlock(`s:${station},c:${Math.floor(time)}`);
    for (const sentence of sentences) yield `${tag}${random.chance(0.0005) ? sentence.slice(0, 30) : sentence}\n`;
  }
}

const folder = mkdtempSync(join(tmpdir(), 'wakeline-picture-'));
const [log, dataset, output] = ['day.nm4', 'skagerrak', 'page.html'].map((name) => join(folder, name));
writeFileSync(log, [...lines()].join(''));
await convert({ inputs: [log], output: dataset });
await report(dataset, output);

const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1244, height: 792 } });
await page.goto(pathToFileURL(output).href);
await page.screenshot({ path: join(import.meta.dirname, '../docs/report.png') });
await browser.close();
rmSync(folder, { recursive: true });
