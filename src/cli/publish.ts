import type { Command } from 'commander';
import { count } from '../number-text.ts';
import type { PublishOptions, PublishSummary } from '../publish/options.ts';
import { addFeedOptions } from './feed-options.ts';
import { addKafkaOptions } from './kafka-options.ts';
import { wholeNumber } from './parse.ts';
import { addDecodeOptions, addFilterOptions } from './shared-options.ts';
import { emitJson, examples, interruptSignal, paint, say } from './terminal.ts';

interface Flags extends Omit<PublishOptions, 'inputs'> {
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export function publishCommand(program: Command): void {
  const command = program
    .command('publish')
    .summary('send files or a live feed to Kafka')
    .description('Send raw records or decoded rows to Kafka, keyed by vehicle.')
    .argument('<input...>', 'files, folders, archives or - for stdin; or the URL of one live feed, as for capture')
    .requiredOption('--to <url>', 'kafka://host:port/topic; {table} or {kind} in the topic splits the messages')
    .option('--table <name>', 'send only this table')
    .option('--no-raw', 'with --as json, leave out the original records and their offsets')
    .option('--threads <count>', 'worker threads that decode files (default: one a usable core)', wholeNumber)
    .option('--json', 'print the summary as JSON on stdout')
    .option('-q, --quiet', 'print only warnings and errors');
  addFeedOptions(command);
  addKafkaOptions(command.optionsGroup('Kafka:'));
  addDecodeOptions(command);
  addFilterOptions(command, 'Selecting from files:');
  command
    .addHelpText(
      'after',
      examples(
        'wakeline publish norway.nm4 --to kafka://broker:9092/ais-raw',
        "wakeline publish tcp://receiver:30003 --to 'kafka://broker:9092/dump1090_{kind}'",
        "wakeline publish race.pcap --to 'kafka://broker:9092/{table}' --as json --kafka-config client.properties",
      ),
    )
    .action(run);
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  const [{ publish }, { progressBar }, { captureDisplay }] = await Promise.all([
    import('../publish/publish.ts'),
    import('./progress.ts'),
    import('./capture-display.ts'),
  ]);
  const bar = await progressBar(flags.quiet);
  const { onEvent } = captureDisplay(flags.quiet === true);
  const options = { ...flags, inputs, signal: interruptSignal(), onProgress: bar?.update, onEvent };
  const summary = await publish(options).finally(bar?.stop);
  const { describeUnused } = await import('../convert/flags.ts');
  for (const message of describeUnused(Object.keys(summary.warnings))) onEvent({ level: 'warning', message });
  if (flags.json) await emitJson(summary);
  else if (!flags.quiet) say(describe(summary));
}

function describe({ records, rejected, duplicates, filtered, messages, topics, tooLarge, seconds }: PublishSummary) {
  const fates = Object.entries({ rejected, duplicates, filtered }).map(([fate, n]) =>
    n > 0 ? `, ${count(n)} ${fate}` : '',
  );
  const width = count(messages).length;
  return [
    `${count(messages)} messages acknowledged in ${seconds.toFixed(1)} s, from ${count(records)} records${fates.join('')}`,
    ...Object.entries(topics).map(([topic, n]) => `  ${count(n).padStart(width)}  ${topic}`),
    ...(tooLarge > 0 ? [`${paint('yellow', 'Not sent:')} ${count(tooLarge)} above the size limit of a message`] : []),
  ].join('\n');
}
