/** The report in Debian's Chromium. */
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { converted, lines, log, MIDNIGHT, pageFile, position, times } from '../report/support.ts';
import { fixture } from '../support/files.ts';

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
});
afterAll(() => browser?.close());

/** Opens a dataset's page. `trouble` is every request, console message, error and dialog. */
async function open(dataset, options = {}) {
  const url = pathToFileURL(await pageFile(dataset)).href;
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 900 }, ...options });
  const trouble = [];
  page.on('request', (request) => request.url() === url || trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('dialog', (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, trouble };
}

it('draws every kind of data with no request and no error, and fits a phone', async () => {
  const inputs = ['ais/sample.nm4', 'ais/damaged.nmea', 'sbs/readsb.sbs', 'f1/race-2025.pcap'];
  const { page, trouble } = await open(await converted(inputs.map((name) => fixture(name))));
  const drawn = await page.$$eval('.panel > svg, .map > svg', (charts) =>
    charts.filter((svg) => svg.getBBox().width > 300 && svg.clientHeight > 50).map((svg) => svg.ariaLabel),
  );
  expect(drawn).toEqual([
    ...['Tracks, coloured by type', 'Density of positions', 'Rows over time'],
    ...['Tracks, coloured by altitude', 'Density of positions', 'Rows over time'],
    ...[
      'The track, coloured by speed',
      'Time gained, s',
      'Speed, km/h',
      'Throttle, %',
      'Brake, %',
      'Gear',
      'Rows over time',
    ],
  ]);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(trouble).toEqual([]);
});

it('keeps names as text, with no help from its security policy', async () => {
  const [ship, station, folder] = ['<SCRIPT>ALERT(1)//', '"></td><img src=x onerror=alert(2)>&amp;', "<i>'&lt;"];
  const input = log([position(58, 9, { time: MIDNIGHT }), lines({ type: 24, mmsi: 257000001, part: 0, name: ship })]);
  const { page, trouble } = await open(await converted([input], ['--source', station], folder), { bypassCSP: true });
  expect(await page.locator('bdi').allInnerTexts()).toEqual(expect.arrayContaining([ship, station, folder]));
  expect(await page.title()).toContain(folder);
  expect(await page.locator('script, img, i').count()).toBe(0);
  expect(trouble).toEqual([]);
});

it('puts positions on both sides of the antimeridian where the coast has them', async () => {
  // One inland on Viti Levu, and one in open sea to its north-east.
  const input = log([times(50, () => position(-17.8, 178)), times(50, () => position(-15, -178))]);
  const { page } = await open(await converted([input]));
  const lit = await page.$eval('.map svg', async (svg) => {
    const [layer, land] = [svg.querySelector('image'), svg.querySelector('.land path')];
    const picture = Object.assign(new Image(), { src: layer.href.baseVal });
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    const box = layer.getBBox();
    return Array.from({ length: data.length / 4 }, (_, cell) => cell)
      .filter((cell) => data[4 * cell + 3] > 0)
      .map((cell) => {
        const x = box.x + (((cell % picture.width) + 0.5) * box.width) / picture.width;
        const y = box.y + ((Math.floor(cell / picture.width) + 0.5) * box.height) / picture.height;
        return { isEast: x > box.width / 2, isAshore: land.isPointInFill(new DOMPoint(x, y)) };
      });
  });
  expect(lit).toEqual([
    { isEast: true, isAshore: false },
    { isEast: false, isAshore: true },
  ]);
});
