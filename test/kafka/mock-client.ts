/**
 * Confluent's client and a cluster with one partition, in memory. Each rule names the place in Kafka's or librdkafka's
 * source that it follows.
 */
import { EventEmitter } from 'node:events';

const error = (code, message) => Object.assign(new Error(message), { code });
const place = { topic: 't', partition: 0 };
let clock = 1_700_000_000_000;

export const cluster = {
  reset() {
    /** `log` is indexed by offset, and `oldest` is the first that retention has left. */
    Object.assign(this, { log: [], oldest: 0, committed: undefined, sent: [], batchLimit: Infinity, isUp: true });
  },
  append(lines) {
    for (const line of lines) this.log.push({ value: Buffer.from(line), timestamp: clock++ });
  },
  /** GroupCoordinator.handleDeletedPartitions: a topic takes its groups' offsets with it. */
  makeTopicAnew(lines) {
    Object.assign(this, { log: [], oldest: 0, committed: undefined });
    this.append(lines);
  },
};

class Client extends EventEmitter {
  constructor(config) {
    super();
    this.config = config;
  }
  connect = (_, done) => done(null);
  isConnected = () => true;
  getMetadata = (_, done) => setImmediate(done, cluster.isUp ? null : error(-195, 'Local: Broker transport failure'));
  log(severity, fac, message) {
    this.emit('event.log', { severity, fac, message });
  }
}

export class Producer extends Client {
  batch = [];
  setPollInterval() {}
  disconnect = (_, done) => done();

  produce(topic, _partition, value, key) {
    // rd_kafka_msg_new0: the client's own limit is for one message.
    if (value.length > this.limit) throw error(10, 'Broker: Message size too large');
    if (this.batch.push({ topic, key, value: `${value}` }) === 1) setImmediate(() => this.flush());
  }

  get limit() {
    return Number(this.config['message.max.bytes'] ?? 1e6);
  }

  flush() {
    while (this.batch.length > 0) {
      // rd_kafka_msgset_writer_write_msgq: that limit also ends a batch.
      let [bytes, count] = [0, 0];
      while (count < this.batch.length && bytes + this.batch[count].value.length <= this.limit)
        bytes += this.batch[count++].value.length;
      // UnifiedLog.analyzeAndValidateRecords: the broker's limit is for the whole batch.
      const refusal = bytes > cluster.batchLimit ? error(10, 'Broker: Message size too large') : null;
      for (const message of this.batch.splice(0, count)) {
        if (!refusal) cluster.sent.push(message);
        this.config.dr_cb(refusal, message);
      }
    }
  }
}

export class KafkaConsumer extends Client {
  lastCommitted = -1;
  setDefaultConsumeTimeout() {}
  rebalanceProtocol = () => 'EAGER';
  getWatermarkOffsets = () => ({ lowOffset: cluster.oldest });
  disconnect = (done) => done();

  subscribe() {
    cluster.consumer = this;
    this.config.rebalance_cb({ code: -175 }, [place]);
  }

  committed(_partitions, _timeout, done) {
    done(null, [{ ...place, offset: cluster.committed }]);
  }

  assign([{ offset }]) {
    this.lastCommitted = cluster.committed ?? -1;
    this.position = offset ?? cluster.committed ?? cluster.oldest;
  }

  unassign() {
    this.position = undefined;
  }

  seek({ offset }, _timeout, done) {
    this.position = offset === -2 ? cluster.oldest : offset;
    done();
  }

  /** rd_kafka_topic_partition_list_set_offsets: a stored offset is committed only if it is higher. */
  offsetsStore(offsets) {
    if (offsets[0].offset > this.lastCommitted) this.commit(offsets);
  }

  commit([{ offset }]) {
    cluster.committed = this.lastCommitted = offset;
  }

  consume(count, done) {
    if (this.position < cluster.oldest || this.position > cluster.log.length) {
      // rd_kafka_offset_reset: an offset out of range is no error, only a line in the log.
      this.log(4, 'OFFSET', `t [0]: offset reset (at offset ${this.position}, broker 1): Broker: Offset out of range`);
      this.position = cluster.oldest;
    }
    const messages = [];
    for (; this.position < cluster.log.length && messages.length < count; this.position++) {
      // Compaction leaves holes.
      if (cluster.log[this.position]) messages.push({ ...place, offset: this.position, ...cluster.log[this.position] });
    }
    setImmediate(done, null, messages);
  }
}
