/** Generated traffic as files. */
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { MODES_FORMS } from './modes.ts';
import { sbsLine } from './sbs.ts';
import { type TrafficOptions, type Transmission, traffic } from './traffic.ts';

export const FORMS = { ...MODES_FORMS, sbs: (transmission: Transmission) => Buffer.from(sbsLine(transmission)) };

export type Form = keyof typeof FORMS;

const RECORDS_A_CHUNK = 4096;

function* chunks(form: Form, count: number, options?: TrafficOptions): Generator<Buffer> {
  const records: Buffer[] = [];
  for (const transmission of traffic(count, options)) {
    if (records.push(FORMS[form](transmission)) === RECORDS_A_CHUNK) yield Buffer.concat(records.splice(0));
  }
  yield Buffer.concat(records);
}

export const trafficBytes = (form: Form, count: number, options?: TrafficOptions): Buffer =>
  Buffer.concat([...chunks(form, count, options)]);

export const writeTraffic = (path: string, form: Form, count: number, options?: TrafficOptions): Promise<void> =>
  pipeline(chunks(form, count, options), createWriteStream(path));
