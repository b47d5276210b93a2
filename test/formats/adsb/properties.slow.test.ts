import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { trafficBytes } from '../../../scripts/adsb/files.ts';
import { RECEIVER } from '../../../scripts/adsb/traffic.ts';
import { Random } from '../../../scripts/random.ts';
import { MODES } from '../../../src/formats/adsb/modes/format.ts';
import { SBS } from '../../../src/formats/adsb/sbs/format.ts';
import { Sink } from '../../../src/formats/sink.ts';
import { decode } from '../../support/decode.ts';
import { corpusFiles, filesBelow, fixture } from '../../support/files.ts';
import { seeds } from '../../support/seeds.ts';

const SPECIAL = Buffer.from('\x1a123,;"*@.-:H \r\n');

function mutate(bytes, random) {
  const list = [...bytes];
  for (let i = 0; i < 25; i++) {
    const byte = () => (random.chance(0.7) ? random.pick(SPECIAL) : random.int(0, 255));
    list.splice(
      random.int(100, list.length),
      random.pick([0, 1, 1, 9]),
      ...Array.from({ length: random.int(0, 2) }, byte),
    );
  }
  return Buffer.from(list.slice(0, -random.int(1, 30)));
}

const countLines = (bytes) =>
  bytes
    .toString('latin1')
    .split(/[\r\n]/)
    .filter((line) => /[^ \t]/.test(line)).length;

test.each(['sbs', 'avr', 'csv', 'beast'])('damaged %s loses no record, wherever it is cut (seeded)', (form) => {
  for (const seed of seeds(form === 'sbs' ? 'SBS' : `Mode S, ${form}`, 12)) {
    const times = seed % 2 ? { timezone: 'Europe/Oslo', startTime: '2024-05-17' } : {};
    const options = { format: form === 'sbs' ? 'sbs' : 'modes', ...times };
    const random = new Random(seed);
    const input = mutate(trafficBytes(form, 80, { seed, aircraft: 2 }), random);
    const whole = decode(input, options);
    const kept = Object.values(whole.tables).flat();
    expect(kept.length).toBe(whole.counts.records);
    if (form === 'beast') {
      const inOrder = kept.toSorted((a, b) => a.input_offset - b.input_offset);
      expect(Buffer.concat(inOrder.map((row) => row.raw_bytes))).toEqual(input);
    } else {
      expect(kept.length).toBe(countLines(input));
    }
    expect(decode(input, { ...options, piece: random.int(5, 200) })).toEqual(whole);
  }
});

test.each(['beast', 'avr'])(
  'a decoder that replays the lookback agrees with one that read all the %s',
  (form) => {
    // Few frames for each of many aircraft, and no times in the text, so that much rests on the window's far edge.
    const made = trafficBytes(form, 90_000, { aircraft: form === 'avr' ? 3000 : 1500 });
    const bytes = form === 'avr' ? Buffer.from(made.toString().replaceAll(/@.{12}/g, '*')) : made;
    const options = { receiver: RECEIVER, startTime: '2024-05-17T09:30:00Z' };
    const { framing } = MODES.recognise(bytes.subarray(0, 1000));
    const span = (start, end) => ({ bytes, start, end, base: 0 });
    const after = (from, cut, state) => {
      const sink = new Sink('modes', { raw: false });
      const decoder = MODES.decoder(sink, options);
      framing.read(span(from, cut), from === 0 ? {} : state, decoder, sink, options);
      sink.clear();
      if (from === 0) decoder.decode(bytes, cut, bytes.length, 0, form === 'avr');
      else framing.read(span(cut, bytes.length), state, decoder, sink, options);
      const [{ schema, batch }] = sink.batches();
      return ['received_at', 'address_confirmed', 'latitude', 'longitude'].map((name) => {
        const { valid, values } = batch.columns[schema.columns.findIndex((column) => column.name === name)];
        return Array.from(values, (value, row) => (valid[row] ? value : '')).join();
      });
    };
    const random = new Random(9);
    for (let i = 0; i < 2; i++) {
      const state = {};
      const cut = framing.cut(span(0, random.int(2 * MODES.lookbackBytes, bytes.length - 300_000)), state, options);
      const saved = JSON.parse(JSON.stringify(state));
      const whole = after(0, cut, saved);
      const differing = (distance) =>
        after(cut - distance, cut, saved).filter((cells, at) => cells !== whole[at]).length;
      expect(differing(MODES.lookbackBytes)).toBe(0);
      expect(differing(MODES.lookbackBytes / 8)).toBeGreaterThan(0);
    }
  },
  60_000,
);

test.each(filesBelow(fixture()).filter((path) => /^(ais|f1|sbs|modes)\//.test(path)))(
  '%s is claimed by no ADS-B format but its own',
  (path) => {
    const head = readFileSync(fixture(path)).subarray(0, 65_536);
    const claims = [SBS, MODES].filter((format) => format.recognise(head).score > 0).map(({ name }) => name);
    expect(claims).toEqual(['sbs', 'modes'].filter((name) => path.startsWith(name)));
  },
);

test.each(corpusFiles('adsb'))('recording %s decodes with nothing rejected but heartbeats', (path) => {
  const bytes = readFileSync(path);
  const { counts } = decode(bytes, { raw: false });
  expect(counts.decoded + (counts.rejects.heartbeat ?? 0)).toBe(counts.records);
  if (!path.endsWith('.beast')) expect(counts.records).toBe(countLines(bytes));
});
