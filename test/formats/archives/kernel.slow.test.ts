/** The kernel must read a row of an archive exactly as TypeScript does. */
import { expect, test } from 'vitest';
import { dmaLines } from '../../../scripts/archives/dma.ts';
import { kystverketLines } from '../../../scripts/archives/kystverket.ts';
import { noaaLines } from '../../../scripts/archives/noaa.ts';
import { openskyLines } from '../../../scripts/archives/opensky.ts';
import { spireLines } from '../../../scripts/archives/spire.ts';
import { Random } from '../../../scripts/random.ts';
import { CsvDecoder } from '../../../src/formats/archives/csv-decoder.ts';
import { MAX_CODES } from '../../../src/formats/archives/memory-map.ts';
import { DMA } from '../../../src/formats/archives/sources/dma.ts';
import { KYSTVERKET } from '../../../src/formats/archives/sources/kystverket.ts';
import { NOAA } from '../../../src/formats/archives/sources/noaa.ts';
import { OPENSKY } from '../../../src/formats/archives/sources/opensky.ts';
import { SPIRE } from '../../../src/formats/archives/sources/spire.ts';
import { createDecoder } from '../../../src/formats/push-decoder.ts';
import { decode } from '../../support/decode.ts';
import { comparer } from '../../support/kernels.ts';
import { mutated } from '../../support/mutate.ts';
import { seeds } from '../../support/seeds.ts';

const bytesOf = (lines) => Buffer.from(`${[...lines].join('\n')}\n`);

const compare = (source, bytes, options) => {
  class Decoder extends CsvDecoder {
    constructor(...rest) {
      super(source, ...rest);
    }
  }
  return comparer(source.name, Decoder, 'readLine')(bytes, options);
};

const CASES = [
  ['NOAA', NOAA, noaaLines],
  ['Denmark', DMA, dmaLines],
  ['Denmark with no header', DMA, (rows) => dmaLines(rows, { dialect: 'no header' })],
  ['Kystverket', KYSTVERKET, kystverketLines],
  ['Spire', SPIRE, spireLines],
  ['OpenSky', OPENSKY, openskyLines],
];

test.each(CASES)('the kernel takes nearly all rows of %s, over several windows', (_, source, lines) => {
  expect(compare(source, bytesOf(lines(4000)), { source: 'shore' })).toBeGreaterThan(0.95);
});

test.each(CASES)('mutated rows of %s are read alike either way (seeded)', (_, source, lines) => {
  const bytes = bytesOf(lines(400));
  const marks = [...'",;.-+eE 0\r\n\0\xff\t', '""', '\xef\xbb\xbf'];
  for (const seed of seeds(`archive, ${source.name}`, 8)) {
    compare(source, mutated(bytes, new Random(seed), { edits: 300, marks, from: bytes.indexOf('\n') + 1 }));
  }
});

test('texts keep their meaning when there are more than the dictionary holds, and two decoders take turns', () => {
  const count = MAX_CODES;
  const decoders = ['A', 'B'].map(() => createDecoder({ format: 'noaa', raw: false }));
  for (const decoder of decoders) decoder.push(Buffer.from('MMSI,BaseDateTime,LAT,LON,VesselName\n'));
  const row = (name) => (_, i) => `${200_000_000 + i},2024-05-17T06:00:00,1,2,${name}${i}`;
  const turns = [
    [0, 'A', count],
    [1, 'B', 100],
    [0, 'C', 100],
  ];
  for (const [which, name, length] of turns) {
    decoders[which].push(bytesOf(Array.from({ length }, row(name))));
    const { batch } = decoders[which].take().find(({ table }) => table === 'ais_reports');
    const [ids, names] = ['mmsi', 'name'].map((column) => [...batch.getChild(column)]);
    expect(ids.length).toBe(length);
    expect(ids.findIndex((id, i) => id !== 200_000_000 + i || names[i] !== name + i)).toBe(-1);
  }
});

test.each([Infinity, 3000, 11])(
  'files that were joined are each read by their own header, in pieces of %d',
  (piece) => {
    const files = [false, true].map((isLater) => bytesOf(noaaLines(100, { isLater })));
    const places = ({ tables }) => tables.ais_reports.map(({ latitude, longitude }) => [latitude, longitude]);
    const joined = decode(Buffer.concat(files), { piece });
    expect(places(joined)).toEqual(files.flatMap((file) => places(decode(file))));
    expect(joined.counts.rejects).toEqual({ header: 2 });
  },
);

test.each([Infinity, 3000, 11])("rows under another source's header are rejected, in pieces of %d", (piece) => {
  const rows = (row) => Array(100).fill(`257000001,2024-05-17 06:00:00,${row}`);
  const ours = ['MMSI,BaseDateTime,LAT,LON,VesselName', ...rows('60.5,5.25,TERN')];
  const theirs = ['mmsi,date_time_utc,lon,lat,sog', ...rows('5.25,60.5,12.3')];
  const { tables, counts } = decode(bytesOf([...ours, ...theirs, ...ours]), { piece, format: 'noaa' });
  expect(tables.ais_reports.map(({ latitude }) => latitude)).toEqual(Array(200).fill(60.5));
  expect(counts.rejects).toEqual({ header: 3, unrecognised: 100 });
});
