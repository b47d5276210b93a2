import { type Command, Option } from 'commander';

/** The options of every command that reads or writes Kafka. */
export function addKafkaOptions(command: Command): void {
  command
    .addOption(
      new Option('--as <form>', 'send original records or decoded rows (default: raw)').choices(['raw', 'json']),
    )
    .option('--topics <file>', 'other names for the topics, a pair a line')
    .option('--no-send-rejects', 'leave out the records that gave no row')
    .option('--group <id>', "a kafka:// feed's consumer group (default: one for this host and destination)")
    .option('--kafka-config <file>', 'client properties, for TLS and SASL')
    .option('--publish-config <file>', 'client properties for sending alone (default: those of --kafka-config)');
}
