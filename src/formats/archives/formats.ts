/** The formats of archives that are already decoded: one for each source. */
import { textOf } from '../../tables/strings.ts';
import { AIS } from '../ais/format.ts';
import { type Format, type Framing, MAX_RECORD_BYTES, PROBE_BYTES } from '../format.ts';
import { LINES } from '../lines.ts';
import { CsvDecoder, withHeader } from './csv-decoder.ts';
import { asHeader, headersIn, MAX_HEADER_BYTES } from './csv-header.ts';
import { plainName } from './fields.ts';
import { JsonDecoder } from './json-decoder.ts';
import { JSON_RECORDS } from './json-framing.ts';
import type { CsvSource, JsonSource, Source } from './source.ts';
import { AISSTREAM } from './sources/aisstream.ts';
import { DMA } from './sources/dma.ts';
import { KYSTVERKET } from './sources/kystverket.ts';
import { NOAA } from './sources/noaa.ts';
import { OPENSKY } from './sources/opensky.ts';
import { AIRCRAFT_JSON, READSB_TRACE } from './sources/readsb.ts';
import { SPIRE } from './sources/spire.ts';
import { ADSB_STATES, AIS_REPORTS } from './tables.ts';

// To add a source, add it to one of these lists.
const CSV_SOURCES: readonly CsvSource[] = [NOAA, DMA, KYSTVERKET, SPIRE, OPENSKY];
const JSON_SOURCES: readonly JsonSource[] = [AISSTREAM, READSB_TRACE, AIRCRAFT_JSON];

const CSV_ROWS: Framing = { ...LINES, name: 'csv-rows' };

/** How many of the first bytes are searched for a source's header or keys. A title may come before them. */
const SIGNATURE_BYTES = 2 * MAX_HEADER_BYTES;

const formatOf = ({ name, table }: Source, framing: Framing, isFound: (head: Uint8Array) => boolean) => ({
  name,
  tables: [table],
  singleTable: table,
  ...(table === AIS_REPORTS
    ? { idColumn: AIS.idColumn, kindColumn: AIS.kindColumn, kinds: AIS.kinds }
    : { idColumn: 'icao', kinds: [] }),
  sliceBytes: 2 * MAX_RECORD_BYTES,
  lookbackBytes: 0,
  framings: [framing],
  recognise: (head: Uint8Array) => ({
    framing,
    score: isFound(head.subarray(0, SIGNATURE_BYTES)) ? Number.POSITIVE_INFINITY : 0,
  }),
});

const csvFormat = (source: CsvSource): Format => ({
  ...formatOf(
    source,
    CSV_ROWS,
    (head) =>
      headersIn(head, 0, head.length, source).some(({ line }) => asHeader(line, source).lacking.length === 0) ||
      source.headerless?.row.test(textOf(head, 0, 1024)) === true,
  ),
  // Each slice stores its ships' names again, so slices are large enough to have many rows for each ship.
  sliceBytes: 4 * MAX_RECORD_BYTES,
  adapt: (framing) => withHeader(framing, source),
  decoder: (sink, options) => new CsvDecoder(source, sink, options),
});

const jsonFormat = (source: JsonSource): Format => ({
  ...formatOf(source, JSON_RECORDS, (head) => {
    const text = Buffer.from(head.buffer, head.byteOffset, head.length).toString('latin1');
    return (
      /^\W{0,3}\s*\{/m.test(text) &&
      !/^\W{0,3}\s*\[\s*\{/.test(text) &&
      source.signatures.every((sign) => sign.test(text))
    );
  }),
  hasDocuments: source.table === ADSB_STATES,
  decoder: (sink, options) => new JsonDecoder(source, sink, options),
});

export const ARCHIVE_FORMATS: readonly Format[] = [...JSON_SOURCES.map(jsonFormat), ...CSV_SOURCES.map(csvFormat)];

export const isArchive = (format: string): boolean => ARCHIVE_FORMATS.some(({ name }) => name === format);

/** How many of these names are the source's. */
function knownIn({ source, names }: { source: CsvSource; names: readonly string[] }): number {
  const own = new Set(Object.keys(source.fields).flatMap((key) => key.split('|').map(plainName)));
  return names.filter((name) => own.has(plainName(name))).length;
}

/** Says which source's header the first lines come nearest to, and what they lack. `name` allows only that source. */
export function describeNearest(head: Uint8Array, name?: string): string | undefined {
  const lines = textOf(head, 0, PROBE_BYTES).split(/[\r\n]+/, 5);
  const [nearest] = CSV_SOURCES.filter((source) => (name ?? source.name) === source.name)
    .flatMap((source) => lines.map((line) => ({ source, ...asHeader(line, source) })))
    .map((one) => ({ ...one, share: one.lacking.length / one.source.required.length, known: knownIn(one) }))
    .sort((a, b) => b.known - a.known || a.share - b.share);
  if (!nearest || nearest.share === 0 || (nearest.share === 1 && name === undefined)) return undefined;
  const { source, lacking } = nearest;
  const what = lacking.length === 1 ? 'column' : 'columns';
  return `It is nearest to ${source.title} (${source.name}), but lacks the ${what} ${lacking.join(', ')}.`;
}
