import type { Progress } from '../convert/options.ts';
import { count } from '../number-text.ts';

export interface ProgressBar {
  update(progress: Progress): void;
  stop(): void;
}

/** A bar with the rate and the time left, on a terminal only. */
export async function progressBar(quiet: boolean | undefined): Promise<ProgressBar | undefined> {
  if (quiet || !process.stderr.isTTY) return undefined;
  const { default: library } = await import('cli-progress');
  const started = performance.now();
  let bar: InstanceType<typeof library.SingleBar> | undefined;
  return {
    update({ bytes, totalBytes, records }) {
      const work = '{records} records, {rate} a second';
      const format = totalBytes ? `{bar} {percentage}%  ${work}, {eta_formatted} left` : work;
      const payload = { records: count(records), rate: count((records * 1000) / (performance.now() - started)) };
      if (!bar) {
        bar = new library.SingleBar(
          { format, barsize: 24, clearOnComplete: true, linewrap: true },
          library.Presets.shades_classic,
        );
        bar.start(totalBytes ?? Number.MAX_SAFE_INTEGER, 0, payload);
      }
      bar.update(bytes, payload);
    },
    stop: () => bar?.stop(),
  };
}
