/** The guide's live recording, which `guides.slow.test.ts` cannot run, with a generated race for the game. */
import { createSocket } from 'node:dgram';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { race } from '../../scripts/f1/race.ts';
import { rows } from '../analysis/support.ts';
import { startCapture, until } from '../support/capture.ts';
import { ROOT, scratch } from '../support/files.ts';

const read = (page) => readFileSync(join(ROOT, 'docs', page), 'utf8');

test("a captured race from before 2023 answers the guide's query and that of the F1 page", async () => {
  const guide = read('guides/compare-laps.md');
  const [, url, output] = /wakeline capture (\S+) -o (\S+)\n/.exec(guide);
  const dataset = join(scratch(), output);
  const capture = await startCapture(url.replace('0.0.0.0:20777', '127.0.0.1:0'), dataset);
  const port = Number((await capture.logged(/listening on 127\.0\.0\.1:(\d+)/))[1]);

  const game = createSocket('udp4');
  onTestFinished(() => game.close());
  const packets = [...race({ year: 2020, cars: 2, laps: 3, rate: 2, scale: 1, sparse: true, seed: 1 })];
  let sent = 0;
  const received = () => until(async () => (await capture.metric('received_bytes_total')) === sent);
  for (const [i, { bytes }] of packets.entries()) {
    // UDP drops what the capture has no room for.
    if (i % 40 === 0) await received();
    sent += bytes.length;
    await new Promise((resolve) => game.send(bytes, port, '127.0.0.1', resolve));
  }
  await received();
  capture.child.kill('SIGINT');
  expect(await capture.closed).toBe(0);

  const [list, comparison] = [...guide.matchAll(/wakeline query race "(.*?)"/gs)].map(([, sql]) => sql);
  const [, second, third] = (await rows(dataset, list)).map((lap) => lap.lap_time_seconds);
  expect((await rows(dataset, comparison)).at(-1).gained_so_far).toBeCloseTo(second - third, 1);
  const lap = await rows(dataset, /```sql\n(.*?)```/s.exec(read('f1.md'))[1]);
  expect(Math.abs(lap.length - 2 * second)).toBeLessThan(1);
  expect(lap.flatMap(Object.values)).not.toContain(null);
});
