import type { Command } from 'commander';
import type { CaptureOptions } from '../capture/options.ts';
import { addFeedOptions } from './feed-options.ts';
import { addKafkaOptions } from './kafka-options.ts';
import { byteSize, list, repeatable, seconds } from './parse.ts';
import { addDecodeOptions, addShapeOptions, addWriteOptions } from './shared-options.ts';
import { stdoutThatOutlivesReader } from './stdout.ts';
import { checkBinaryStdout, emitJson, examples, interruptSignal, say } from './terminal.ts';

interface Flags extends Omit<CaptureOptions, 'url' | 'output'> {
  readonly output: string;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

function roll(text: string): CaptureOptions['roll'] {
  const limits = list(text).map((item) => (/b$/i.test(item) ? { bytes: byteSize(item) } : { seconds: seconds(item) }));
  return Object.assign({}, ...limits);
}

export function captureCommand(program: Command): void {
  const command = program
    .command('capture')
    .summary('record a live feed as Parquet')
    .description(
      'Record a live feed to a journal, and convert that to Parquet as it goes. Ctrl-C finishes the files. After a crash, the same command converts what was recorded.',
    )
    .argument(
      '<url>',
      'tcp://host:port to connect to, udp://host:port to listen on, kafka://host:port/topic, a ws(s):// or http(s):// URL, or - for stdin',
    )
    .requiredOption('-o, --output <output>', 'a dataset folder or s3:// URL, or - for an Arrow stream')
    .option('--rejects <file>', 'with -o -, the Parquet file that takes the rejects')
    .option('--json', 'print the closing summary as JSON on stdout')
    .option('-q, --quiet', 'print only warnings and errors')
    .optionsGroup('Recording:')
    .option('--roll <when>', 'write Parquet after a time, a size or either, as in 1h or 5m,256MB (default: 5m)', roll)
    .option('--compact', "merge each finished day's files")
    .option('--journal <folder>', 'where to record (default: _wakeline/journal in the dataset)')
    .option('--keep-journal', 'keep converted segments as a raw backup, which convert reads')
    .option('--forward <udp://host:port>', 'pass on what arrives; give it once for each target', repeatable)
    .option('--metrics <host:port>', 'serve /metrics for Prometheus, and /health');
  addFeedOptions(command);
  addKafkaOptions(
    command.optionsGroup('Kafka:').option('--publish <url>', 'send the feed to kafka://host:port/topic too'),
  );
  addDecodeOptions(command, { isLive: true });
  addShapeOptions(command);
  addWriteOptions(command);
  command
    .addHelpText(
      'after',
      examples(
        'wakeline capture tcp://receiver:30003 -o flights --source rooftop',
        'wakeline capture udp://0.0.0.0:20777 -o race --roll 1m --forward udp://127.0.0.1:20778',
        'wakeline capture tcp://receiver:5631 -o ships --partition day --compact --metrics 127.0.0.1:9464',
        'wakeline capture http://receiver/tar1090/data/aircraft.json --poll 5s -o flights',
        'wakeline capture kafka://broker:9092/ais-raw -o ships --kafka-config client.properties',
        'wakeline capture udp://0.0.0.0:20777 -o - --table f1_car_telemetry | python dashboard.py',
      ),
    )
    .action(run);
}

async function run(url: string, flags: Flags): Promise<void> {
  const { json, quiet } = flags;
  if (flags.output === '-') checkBinaryStdout(json);
  const ending = new AbortController();
  const signal = interruptSignal(ending);
  const [{ capture }, { captureDisplay }, { describeSummary }] = await Promise.all([
    import('../capture/capture.ts'),
    import('./capture-display.ts'),
    import('./summary.ts'),
  ]);
  const { onEvent, onProgress, stop } = captureDisplay(quiet === true);
  signal.addEventListener('abort', () => onEvent({ level: 'info', message: 'Finishing the files.' }));
  // When stdout's reader goes away, the process normally just exits. With --rejects it ends cleanly instead, to finish
  // that file. But not with --journal: a clean end would remove segments whose rows nobody has read.
  const stdout = () =>
    flags.rejects && !flags.journal ? stdoutThatOutlivesReader(() => ending.abort()) : process.stdout;
  const output = flags.output === '-' ? stdout() : flags.output;
  const summary = await capture({ ...flags, url, output, signal, onEvent, onProgress }).finally(stop);
  if (json) await emitJson(summary);
  else if (!quiet) say(summary.records > 0 ? describeSummary(summary) : 'No records were received.');
}
