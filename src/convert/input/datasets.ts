/**
 * Lets a dataset be an input of `convert`. Its raw records are read back as one stream for each of its original inputs,
 * which are called origins here.
 */
import { shortHash } from '../../dataset/hash.ts';
import { VERSION_1_FOLDER } from '../../dataset/paths.ts';
import { WakelineError } from '../../errors.ts';
import { AT, KeptRecord, keptTitle } from '../../formats/kept.ts';
import { type FindOptions, findInputs } from '../../io/find-inputs.ts';
import type { InputFile, InputStream } from '../../io/input.ts';
import { openStore } from '../../io/open-store.ts';
import { ChunkSource } from '../../io/source.ts';
import type { KeptRecords } from '../../read/raw/records.ts';
import type { ShapeOptions } from '../options.ts';

interface OriginBytes {
  readonly origin: number;
  readonly bytes: Uint8Array;
}

/**
 * Cuts chunks of records wherever the origin changes. Each record's origin number is set to 0: the numbers change as
 * the dataset grows, which would make the same records look like an edited input.
 */
async function* runsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<OriginBytes> {
  for await (const chunk of chunks) {
    const record = new KeptRecord().reset(chunk);
    let start = 0;
    let { origin } = record;
    while (record.next()) {
      if (record.origin !== origin) {
        yield { origin, bytes: chunk.subarray(start, record.at) };
        [origin, start] = [record.origin, record.at];
      }
      record.view.setUint32(record.at + AT.origin, 0);
    }
    yield { origin, bytes: chunk.subarray(start) };
  }
}

async function* streamsOf(kept: KeptRecords, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<InputStream> {
  const runs = runsOf(chunks);
  try {
    let next = await runs.next();
    while (!next.done) {
      const { origin } = next.value;
      const { id, name, format } = kept.origin(origin);
      const own = async function* () {
        yield keptTitle(format, shortHash(id, name));
        for (; !next.done && next.value.origin === origin; next = await runs.next()) yield next.value.bytes;
      };
      const source = new ChunkSource(own());
      yield { name, read: (target) => source.read(target) };
      while (!next.done && next.value.origin === origin) next = await runs.next();
    }
  } finally {
    await runs.return(undefined);
  }
}

function inputOf(name: string, kept: KeptRecords): InputFile {
  const input = {
    name,
    size: kept.totalBytes,
    stamp: shortHash(
      kept.snapshot.id,
      kept.snapshot.sortedFiles.map(({ path, crc32 }) => [path, crc32]),
    ),
    progress: 0,
    open: () => streamsOf(kept, kept.chunks({ onProgress: ({ bytes }) => Object.assign(input, { progress: bytes }) })),
  };
  return input;
}

/** The time zone that the datasets were converted with. Using it again gives their records the same times. */
function zoneOf(datasets: readonly KeptRecords[]): string {
  const zones = [...new Set(datasets.map(({ snapshot }) => String(snapshot.options?.timezone)))];
  if (zones.length === 1) return zones[0];
  throw new WakelineError('usage', `The datasets have different zones, ${zones.join(' and ')}. Convert them apart.`);
}

/** Like `findInputs`, but a name that is a dataset stands for the dataset's raw records. Datasets come first. */
export async function findInputsAndDatasets(
  names: readonly string[],
  options: ShapeOptions & FindOptions,
): Promise<{ files: InputFile[]; timezone: string | undefined }> {
  const files = await findInputs(names, options);
  const datasets = new Map<string, KeptRecords>();
  for (const name of files.some((file) => file.name.endsWith('.parquet')) ? names : []) {
    // A dataset of any format version has a file in this folder.
    const isDataset = name !== '-' && (await (await openStore(name)).list(VERSION_1_FOLDER)).length > 0;
    if (!isDataset) continue;
    // The Parquet reader takes a while to load, and few runs need it.
    datasets.set(name, await (await import('../../read/raw/records.ts')).KeptRecords.open(name));
  }
  if (datasets.size === 0) return { files, timezone: options.timezone };
  if (options.startTime !== undefined) {
    throw new WakelineError('usage', 'A dataset keeps its times. To date it anew, pipe "wakeline raw" to convert.');
  }
  const others = names.filter((name) => !datasets.has(name));
  return {
    files: [...[...datasets].map(([name, kept]) => inputOf(name, kept)), ...(await findInputs(others, options))],
    timezone: options.timezone ?? zoneOf([...datasets.values()]),
  };
}
