import type { Counts } from '../formats/counts.ts';

/** What Kafka messages look like, and how they get there. */
export interface SendOptions {
  /** `raw`, the default, sends each message's original records. `json` sends each decoded row. */
  readonly as?: 'raw' | 'json';
  /** A file that gives topics other names, a pair a line. */
  readonly topics?: string;
  /** Send the records that gave no row too. Default: true, unless `table` is given. */
  readonly sendRejects?: boolean;
  /** A client properties file, for TLS, SASL and any other setting of librdkafka. */
  readonly kafkaConfig?: string;
  /** A properties file for sending alone, where the feed comes from another cluster. Default: `kafkaConfig`. */
  readonly publishConfig?: string;
}

/** What became of the records, and what the brokers have acknowledged. */
export interface PublishSummary extends Counts {
  messages: number;
  /** Acknowledged messages by topic. */
  topics: Record<string, number>;
  /** Messages that were passed over for being above the client's size limit, `message.max.bytes`. */
  tooLarge: number;
  seconds: number;
}
