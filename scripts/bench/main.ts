/** `npm run bench -- --help` */
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { modesSpeed, sbsSpeed } from './adsb.ts';
import { aisSpeed, smallInputs } from './ais.ts';
import { archivesSpeed } from './archives.ts';
import { recordBatches } from './batches.ts';
import { liveCapture } from './capture.ts';
import { f1Speed } from './f1.ts';
import { longHistory } from './history.ts';
import { Bench } from './measure.ts';
import { peakMemory } from './memory.ts';
import { movement } from './movement.ts';
import { sortOrders } from './orders.ts';
import { reportSpeed } from './report.ts';
import { sampleSpeed } from './sample.ts';
import { shapesSpeed } from './shapes.ts';
import { smallFiles } from './small-files.ts';
import { sortSpeed } from './sort.ts';
import { tracesSpeed } from './traces.ts';

const BENCHMARKS: Record<string, (bench: Bench, peers: readonly string[]) => Promise<void>> = {
  ais: aisSpeed,
  memory: peakMemory,
  sample: sampleSpeed,
  batches: recordBatches,
  'small-files': smallFiles,
  shapes: shapesSpeed,
  sort: sortSpeed,
  orders: sortOrders,
  'small-inputs': smallInputs,
  sbs: sbsSpeed,
  modes: modesSpeed,
  f1: f1Speed,
  archives: archivesSpeed,
  traces: tracesSpeed,
  report: reportSpeed,
  movement,
  capture: liveCapture,
  history: longHistory,
};

interface Flags {
  readonly runs: number;
  readonly scale: number;
  readonly peer?: string[];
  readonly baseline?: string;
  readonly keep?: string;
}

await program
  .name('npm run bench --')
  .description('Measures the built command on generated traffic. It exits 1 if a target is missed.')
  .addArgument(new Argument('[benchmark...]', 'default: all').choices(Object.keys(BENCHMARKS)))
  .option('--runs <count>', 'rounds, of which the median counts', Number, 5)
  .option('--scale <factor>', 'multiplies the size of the inputs', Number, 1)
  .option('--peer <command...>', 'shell commands to time on the AIS file "$1"; they may write to "$2"')
  .option('--baseline <main.js>', 'another build of the command, which sample, sbs, modes and f1 compare with')
  .option('--keep <folder>', 'keep the generated inputs here, and use them again')
  .action(async (names: string[], { runs, scale, peer = [], baseline, keep }: Flags) => {
    const folder = keep ?? mkdtempSync(join(tmpdir(), 'wakeline-bench-'));
    mkdirSync(folder, { recursive: true });
    const bench = new Bench(folder, runs, scale);
    if (baseline) bench.baseline = new Bench(folder, runs, scale, baseline);
    console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}, ${runs} runs`);
    try {
      for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
        console.log(name);
        await BENCHMARKS[name](bench, peer);
      }
    } finally {
      rmSync(keep ? bench.output : folder, { recursive: true, force: true });
    }
  })
  .parseAsync();
