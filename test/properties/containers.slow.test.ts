/** Damaged journals, kept records, archives and Parquet files: no crash, no hang, and nothing made up. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { aisLines } from '../../scripts/ais/traffic.ts';
import { Random } from '../../scripts/random.ts';
import { keptTitle } from '../../src/formats/kept.ts';
import { createDecoder } from '../../src/formats/push-decoder.ts';
import { Sink } from '../../src/formats/sink.ts';
import { NO_EXCLUSION } from '../../src/io/exclusion.ts';
import { ChunkSource } from '../../src/io/source.ts';
import { unpack } from '../../src/io/unpack.ts';
import { encodeFrame, FrameReader } from '../../src/journal/frames.ts';
import { openSegment } from '../../src/journal/framing.ts';
import { encodeHeader, readHeader } from '../../src/journal/header.ts';
import { readFooter } from '../../src/parquet/footer-reader.ts';
import { pageAt } from '../../src/parquet/page-header.ts';
import { openParquet } from '../../src/parquet/reader.ts';
import { pack, recordsOf } from '../../src/read/raw/pack.ts';
import { lines } from '../io/support.ts';
import { decode } from '../support/decode.ts';
import { fixture } from '../support/files.ts';
import { damaged, mutated, outcomes } from '../support/mutate.ts';
import { seeds } from '../support/seeds.ts';
import { footerStart, parquetOf, securityTable } from '../verify/tables.ts';

const SENTENCES = [...aisLines(60)].map((line) => line.trim()).filter((line) => line.includes(',1,1,'));

describe('a journal (seeded)', () => {
  const fields = { version: 1, id: 'a', input: 'tcp://feed', format: 'ais', framing: 'lines', offset: 0, state: {} };
  const header = Buffer.from(encodeHeader(fields));
  const frames = SENTENCES.map((line, i) => {
    const position = i % 2 ? { topic: 'raw', partition: 1, offset: i } : undefined;
    return encodeFrame({ flags: 0, time: i, offset: 200 * i, source: 'quay', position }, Buffer.from(`${line}\n`));
  });

  test('gives the frames that are whole, and every other byte as a reject', () => {
    for (const seed of seeds('journal frames', 200)) {
      const body = damaged(Buffer.concat(frames), new Random(seed));
      const whole = frames.filter((frame) => body.includes(frame));
      const bytes = Buffer.concat([header, body]);
      const { format, framing, resume } = openSegment('segment', bytes);
      const sink = new Sink(format.name);
      const decoder = format.decoder(sink, {});
      framing.read({ bytes, start: resume.offset, end: bytes.length, base: 0 }, resume.state, decoder, sink, {});
      decoder.finish();

      const found = [];
      let gaps = 0;
      const reader = new FrameReader(body);
      for (; reader.next(); gaps += Number(reader.gap < reader.start))
        found.push(body.subarray(reader.start, reader.end));
      expect(Buffer.concat(found).equals(Buffer.concat(whole)), `seed ${seed}`).toBe(true);
      const rejected = gaps + Number(reader.end < body.length);
      expect(sink.counts, `seed ${seed}`).toMatchObject({
        records: whole.length + rejected,
        decoded: whole.length,
        rejected,
      });
    }
  });

  test('has the header that was written, or is refused', async () => {
    const read = (random) => readHeader('segment', damaged(header, random, { edits: 1, marks: '{}" \n1' })).header;
    const { values } = await outcomes('journal headers', 500, read);
    for (const value of values) expect(value).toEqual(fields);
  });
});

test("a dataset's kept records add up, however they are damaged and cut (seeded)", () => {
  const decoder = createDecoder({ table: 'ais_messages' });
  decoder.push(Buffer.from(SENTENCES.join('\n')));
  decoder.end();
  const title = keptTitle('ais', 'a');
  const kept = Buffer.concat([title, recordsOf(pack(decoder.take()[0].batch, () => ({ index: 0 })))]);
  const options = { table: 'ais_messages', format: 'ais' };
  expect(decode(kept, options).counts.decoded).toBe(SENTENCES.length);
  for (const seed of seeds('kept records', 60)) {
    const random = new Random(seed);
    const bytes = damaged(kept, random, { from: title.length });
    const { counts, tables } = decode(bytes, options);
    expect(Object.values(tables).flat().length, `seed ${seed}`).toBe(counts.records);
    expect(decode(bytes, { ...options, piece: random.int(title.length, 6000) }).counts, `seed ${seed}`).toEqual(counts);
  }
});

describe('an archive (seeded)', () => {
  async function contentsOf(bytes) {
    const contents = [];
    const target = Buffer.alloc(2 ** 16);
    const source = new ChunkSource(
      (async function* () {
        yield bytes;
      })(),
    );
    for await (const stream of unpack('input', source, NO_EXCLUSION)) {
      let text = '';
      for (let count = await stream.read(target); count > 0; count = await stream.read(target)) {
        text += target.toString('latin1', 0, count);
      }
      contents.push(text);
    }
    return contents;
  }
  const zips = ['stored.zip', 'deflated.zip', 'piped.zip', 'piped-stored.zip', 'zip64.zip'];

  test.each([...zips.map((name) => [name, readFileSync(fixture('archives', name))]), ['gzip', gzipSync(lines(300))]])(
    '%s gives true files or an error',
    async (_, bytes) => {
      const sound = await contentsOf(bytes);
      // Damage to a name can make a file of a folder or a link, or unhide one.
      const isLog = (text) => text.includes('line ');
      const { values, refusals } = await outcomes('zip and gzip', 60, (random) =>
        contentsOf(damaged(bytes, random, { edits: 1, from: 4 })),
      );
      expect(refusals).toBeGreaterThan(20);
      for (const text of values.flat().filter(isLog)) expect(sound.includes(text)).toBe(true);
    },
  );

  test('a tar is read or refused', async () => {
    const bytes = readFileSync(fixture('archives', 'gnu.tar'));
    const { refusals } = await outcomes('tar', 60, (random) => contentsOf(damaged(bytes, random, { from: 512 })));
    expect(refusals).toBeGreaterThan(0);
  });
});

describe('a Parquet file (seeded)', async () => {
  const file = await parquetOf(securityTable('vast'));
  const start = footerStart(file);

  /** The length after the footer stays true, so that the damage reaches the Thrift parser. */
  function withDamagedFooter(random) {
    const footer = damaged(file.subarray(start, -8), random, {
      edits: random.int(1, 2),
      marks: '\0\x19\x1c\xf1\xfc\xff',
    });
    const trailer = Buffer.from(file.subarray(-8));
    trailer.writeUInt32LE(footer.length);
    return Buffer.concat([file.subarray(0, start), footer, trailer]);
  }

  test('with a damaged footer is described or refused', async () => {
    const { refusals } = await outcomes('Parquet footers', 1000, (random) => {
      const bytes = withDamagedFooter(random);
      const store = { location: 'file', read: async (_, { start, end }) => bytes.subarray(start, end) };
      return readFooter(store, { path: '', size: bytes.length });
    });
    expect(refusals).toBeGreaterThan(500);
  });

  test('with damage anywhere is read or refused', async () => {
    const { refusals } = await outcomes('Parquet files', 150, async (random) => {
      const bytes = random.chance(0.5) ? withDamagedFooter(random) : mutated(file, random, { edits: 1 });
      for await (const batch of await openParquet(bytes)) expect(batch.numRows).toBeLessThanOrEqual(6);
    });
    expect(refusals).toBeGreaterThan(50);
  });

  test('has page headers that lead forward, or are refused', () => {
    const { end } = pageAt(file, 4);
    const pages = Array.from(seeds('Parquet page headers', 2000), (seed) =>
      pageAt(damaged(file.subarray(4, end), new Random(seed)), 0),
    );
    const read = pages.filter(Boolean);
    expect(read.length).toBeGreaterThan(0);
    expect(read.filter((page) => !(page.bodyStart > 0 && page.end >= page.bodyStart))).toEqual([]);
  });
});
