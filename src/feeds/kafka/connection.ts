/** Shared by the producer and the consumer: their settings, the first connection, and their error messages. */
import { messageOf, WakelineError } from '../../errors.ts';
import { Backoff } from '../../retry.ts';
import { VERSION } from '../../version.ts';
import { type Client, Code, forgetCallbacks, type KafkaError } from './confluent.ts';
import { type Properties, redact } from './properties.ts';

const CONNECT_MS = 10_000;
const BACKOFF = { firstMs: 250, longestMs: 10_000 };
/** Syslog's level for a warning. Lower is worse. */
const WARNING = 4;
/** Login and TLS failures, which retrying with the same settings cannot fix. */
const REFUSAL = /SASL.*(?:authentication|handshake|mechanism)|certificate verify failed|requires SASL/i;

export interface ConnectionPlan<C> {
  readonly Kind: new (config: object) => C;
  readonly brokers: string;
  /** The user's settings. */
  readonly properties: Properties;
  /** Our settings that the user may override. */
  readonly defaults: Properties;
  /** Our settings that the user may not override, because the delivery guarantees depend on them. */
  readonly fixed: object;
}

export class KafkaConnection<C extends Client> {
  readonly client: C;
  /** Called with the client's warnings, such as why a broker was lost. The client reconnects by itself. */
  onWarning: ((words: string, isLost: boolean) => void) | undefined;
  private readonly plan: ConnectionPlan<C>;
  private isOpen = false;
  private lastFailure: string | undefined;

  /** Checks the settings, and connects to nothing yet. */
  constructor(plan: ConnectionPlan<C>) {
    const { Kind, brokers, properties, defaults, fixed } = plan;
    this.plan = plan;
    try {
      const identity = { 'client.id': `wakeline-${VERSION}`, 'log.connection.close': 'false' };
      this.client = new Kind({ ...identity, ...defaults, ...properties, ...fixed, 'bootstrap.servers': brokers });
    } catch (error) {
      throw this.wrongSettings(error);
    }
    this.client.on('event.log', ({ severity, fac, message }) => {
      // Skip CONFWARN: one properties file serves both producer and consumer, and each warns of the other's settings.
      if (severity > WARNING || fac === 'CONFWARN') return;
      // Strip librdkafka's "[thrd:...]: " prefix, and its "(after 5ms in state ...)" suffix.
      const words = this.words(message.replace(/^\[thrd:.*?\]: | \(after \d+ms in state .*$/gs, ''));
      if (fac === 'FAIL') this.lastFailure = words;
      if (this.isOpen) this.onWarning?.(words, fac === 'FAIL');
    });
  }

  /** Tries once. Gives the cause if no broker answered, and throws if trying again would not help. */
  async attempt(): Promise<string | undefined> {
    const timeout = Number(this.plan.properties['socket.connection.setup.timeout.ms'] ?? CONNECT_MS);
    const error = await new Promise<KafkaError | null | undefined>((resolve) =>
      this.client.connect({ allTopics: false, timeout }, resolve),
    );
    this.isOpen = !error;
    if (!error) return undefined;
    await forgetCallbacks(this.client);
    if (error.code === Code.state) throw this.wrongSettings(error);
    const cause = this.lastFailure ?? this.words(error);
    if (!REFUSAL.test(cause)) return cause;
    const remedy = 'Check the TLS and SASL settings in the file of --kafka-config.';
    throw new WakelineError('dependency', `Cannot log in to Kafka at ${this.plan.brokers}: ${cause}\n${remedy}`);
  }

  /** Tries until a broker answers or `signal` aborts. With `onRefusal`, it tries again after a refusal too. */
  async connectWithRetry(
    signal: AbortSignal,
    onFailure: (cause: string) => void,
    onRefusal: (error: WakelineError) => void = (error) => {
      throw error;
    },
  ): Promise<void> {
    for (const backoff = new Backoff(BACKOFF); !signal.aborted; await backoff.wait(signal)) {
      const cause = await this.attempt().catch(onRefusal);
      if (this.isOpen) return;
      if (cause) onFailure(cause);
    }
  }

  /**
   * The text of a client's error or log line, with secrets hidden. Never attach the client's error as a `cause`, which
   * would expose the original text.
   */
  words(said: unknown): string {
    const isError = typeof said === 'object' && said !== null && 'message' in said;
    return redact(messageOf(isError ? said.message : said), this.plan.properties);
  }

  private wrongSettings(error: unknown): WakelineError {
    return new WakelineError('usage', `The Kafka client refuses its settings: ${this.words(error)}`);
  }
}
