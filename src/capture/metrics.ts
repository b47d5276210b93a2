/** Serves a capture's status to Prometheus, and to a health check. */
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { explain } from '../errors.ts';
import { type Address, formatAddress } from '../feeds/address.ts';
import type { CaptureStatus, Monitor } from '../recording/monitor.ts';

/**
 * A metric's one value, or a label's name with a value for each label. The labels are our own names of tables and
 * reject reasons, so they need no escaping.
 */
type Value = number | undefined | readonly [label: string, values: Readonly<Record<string, number>>];

const isUp = ({ state }: CaptureStatus): boolean => state === 'connected' || state === 'listening';

function metricsOf(status: CaptureStatus): [name: string, help: string, value: Value][] {
  const { decoded, rejected, duplicates, filtered, tables, rejects } = status.summary;
  const seconds = (time: number | undefined) => time && time / 1000;
  return [
    ['feed_up', 'Whether the feed is connected or listening', Number(isUp(status))],
    ['feed_interruptions_total', 'Times that the feed was lost or could not be reached', status.interruptions],
    ['received_bytes_total', 'Bytes that the feed delivered', status.receivedBytes],
    ['last_received_timestamp_seconds', 'When it last delivered any', seconds(status.lastReceivedAt)],
    ['dropped_datagrams_total', 'Datagrams that were lost before the journal', status.dropped],
    ['missed_messages_total', 'Messages that Kafka deleted before they were read', status.missed],
    ['records_total', 'Converted records', ['fate', { decoded, rejected, duplicates, filtered }]],
    ['rows_total', 'Published rows', ['table', tables]],
    ['rejects_total', 'Rejected records', ['reason', rejects]],
    ['waiting_segments', 'Closed segments of the journal that are not yet converted', status.waitingSegments],
    ['set_aside_segments', 'Those of them that cannot be converted', status.setAsideSegments],
    ['writer_up', 'Whether the last attempt to convert a segment worked', Number(!status.writeError)],
    ['last_written_timestamp_seconds', 'When a segment was last converted', seconds(status.lastWrittenAt)],
    ['resident_memory_bytes', 'Memory of the process', process.memoryUsage.rss()],
  ];
}

function exposition(status: CaptureStatus): string {
  const lines = metricsOf(status).flatMap(([suffix, help, value]) => {
    const name = `wakeline_${suffix}`;
    const samples =
      typeof value === 'object'
        ? Object.entries(value[1]).map(([key, count]) => `${name}{${value[0]}="${key}"} ${count}`)
        : [`${name} ${value ?? 0}`];
    return [`# HELP ${name} ${help}.`, `# TYPE ${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}`, ...samples];
  });
  return `${lines.join('\n')}\n`;
}

function answer(path: string | undefined, status: CaptureStatus): [code: number, body: string] {
  if (path === '/metrics') return [200, exposition(status)];
  if (path !== '/health') return [404, 'There are /metrics and /health.\n'];
  if (!isUp(status)) return [503, 'The feed is down.\n'];
  return status.writeError ? [503, 'The output cannot be written.\n'] : [200, 'ok\n'];
}

export async function serveMetrics(address: Address, monitor: Monitor): Promise<Server> {
  const server = createServer((request, response) => {
    const [code, body] = answer(request.url?.split('?')[0], monitor.status());
    response.writeHead(code, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' }).end(body);
  });
  await once(server.listen({ ...address, ipv6Only: true }), 'listening').catch((error) => {
    throw explain('output', `Cannot serve metrics on ${formatAddress(address)}`, error);
  });
  const { port } = server.address() as AddressInfo;
  monitor.info(`Metrics are at http://${formatAddress({ ...address, port })}/metrics`);
  return server;
}
