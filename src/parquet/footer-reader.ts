import { type FileMetaData, parquetMetadata, parquetSchema, type SchemaTree } from 'hyparquet';
import { explain, messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import type { Store, StoredFile } from '../io/store.ts';

/** The part of a `Store` that is needed to read a Parquet file: byte ranges, and a location for messages. */
export type RangeReader = Pick<Store, 'location' | 'read'>;

export interface Footer {
  /** Statistics are as stored: a date is a count of days, a timestamp a count of its unit, and text is bytes. */
  readonly metadata: FileMetaData;
  /** The root of the schema, whose children are the columns. */
  readonly tree: SchemaTree;
  /** The footer's key-value pairs, such as `ARROW:schema`. */
  readonly keys: ReadonlyMap<string, string>;
}

/**
 * A file ends with its footer, then the footer's length in four bytes, then this magic number. It starts with it too.
 */
const MAGIC = 'PAR1';
const ENCRYPTED_MAGIC = 'PARE';
const TRAILER_BYTES = 8;

/** Holds most footers whole, so that a file in a bucket costs one request. */
const FIRST_READ_BYTES = 2 ** 16;

/** Thrift's default limit on a message, which Parquet readers inherit. */
const MAX_FOOTER_BYTES = 100 * 2 ** 20;

const ENCRYPTED = 'is encrypted. Decrypt it with the program and keys that wrote it.';
const WRITE_AGAIN = 'Copy or write it again.';

const asStored = <T>(value: T): T => value;
const AS_STORED = {
  timestampFromMilliseconds: asStored,
  timestampFromMicroseconds: asStored,
  timestampFromNanoseconds: asStored,
  dateFromDays: asStored,
  stringFromBytes: asStored,
  uuidFromBytes: asStored,
};

/** How to name a file of a store to the user. */
export const locate = (store: RangeReader, path: string): string =>
  path ? `${store.location.replace(/\/+$/, '')}/${path}` : store.location;

/** What is wrong with a file that does not end as Parquet does, going by how it starts. */
function faultOfStart(start: string): string {
  if (start === '') return `is empty, so it is not Parquet. ${WRITE_AGAIN}`;
  if (start.startsWith(ENCRYPTED_MAGIC)) return ENCRYPTED;
  if (start.startsWith(MAGIC)) return `is cut short, or is still being written: it has no footer. ${WRITE_AGAIN}`;
  if (start.startsWith('ARROW1')) return 'is not Parquet but Feather (Arrow IPC). "wakeline repair" converts it.';
  return `is not Parquet: it neither starts nor ends with "${MAGIC}".`;
}

/** What is wrong with a footer that parses, in a file whose data ends at `dataEnd`. */
function faultOfFooter({ metadata, tree }: Footer, dataEnd: number): string | undefined {
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  if (chunks.some((chunk) => chunk.crypto_metadata)) return ENCRYPTED;

  const damaged = (how: string) => `has a damaged footer: ${how}. ${WRITE_AGAIN}`;
  if (tree.count !== metadata.schema.length || metadata.schema.some(({ name }) => name === undefined)) {
    return damaged('its schema is not a tree of named columns');
  }
  const leaves = metadata.schema.slice(1).filter(({ type, num_children }) => type && !num_children).length;
  if (metadata.row_groups.some(({ columns }) => columns.length !== leaves)) {
    return damaged(`a row group does not have the ${leaves} columns of the schema`);
  }
  if ([metadata, ...metadata.row_groups].some(({ num_rows }) => typeof num_rows !== 'bigint' || num_rows < 0n)) {
    return damaged('a row count is missing or negative');
  }
  for (const { meta_data: chunk, file_path } of chunks) {
    if (!chunk?.encodings || !chunk.path_in_schema) return damaged('a column chunk is not described');
    const column = () => chunk.path_in_schema.join('.');
    const pages = chunk.encoding_stats?.flatMap(({ page_type, encoding }) => [page_type, encoding]) ?? [];
    // hyparquet has no name for a number that the format does not define.
    if (![chunk.type, chunk.codec, ...chunk.encodings, ...pages].every(Boolean)) {
      return `has an unknown type, codec or encoding in column "${column()}". It is damaged, or in a newer format.`;
    }
    // A summary file such as `_metadata` describes chunks that are in other files.
    if (file_path) continue;
    const [start, size] = [Number(chunk.dictionary_page_offset || chunk.data_page_offset), chunk.total_compressed_size];
    if (!(start >= 0 && size >= 0n && start + Number(size) <= dataEnd)) {
      return `is cut or damaged: its footer places column "${column()}" outside its data. ${WRITE_AGAIN}`;
    }
  }
  return undefined;
}

function parse(tail: Uint8Array): Footer {
  const metadata = parquetMetadata(tail, { parsers: AS_STORED, geoparquet: false });
  const keys = new Map(metadata.key_value_metadata?.map(({ key, value }) => [key, value ?? '']));
  return { metadata, tree: parquetSchema(metadata), keys };
}

/**
 * Reads a file's footer and none of its data. A file that is not Parquet, or is cut, encrypted or damaged,
 * gives an `input` error that names it.
 */
export async function readFooter(
  store: RangeReader,
  { path, size }: Pick<StoredFile, 'path' | 'size'>,
): Promise<Footer> {
  const name = locate(store, path);
  const refusal = (fault: string) => new WakelineError('input', `${name} ${fault}`);
  const read = async (start: number, end: number) => {
    const bytes = await store.read(path, { start: Math.max(0, start), end }).catch((error) => {
      throw explain('input', `Cannot read ${name}`, error);
    });
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };

  if (size === 0) throw refusal(faultOfStart(''));
  let tail = await read(size - FIRST_READ_BYTES, size);
  const ending = tail.subarray(-MAGIC.length).toString('latin1');
  if (ending === ENCRYPTED_MAGIC) throw refusal(ENCRYPTED);
  if (ending !== MAGIC || tail.length < MAGIC.length + TRAILER_BYTES) {
    throw refusal(faultOfStart((await read(0, Math.min(size, 8))).toString('latin1')));
  }

  const length = tail.readUInt32LE(tail.length - TRAILER_BYTES);
  const dataEnd = size - TRAILER_BYTES - length;
  if (dataEnd < MAGIC.length) {
    throw refusal(`is cut or damaged: it declares a footer of ${length} bytes, but has only ${size}. ${WRITE_AGAIN}`);
  }
  if (length > MAX_FOOTER_BYTES) {
    const limit = `${MAX_FOOTER_BYTES / 2 ** 20} MiB`;
    throw refusal(`declares a footer of ${length} bytes, past the limit of ${limit}. It is most likely damaged.`);
  }
  if (size - dataEnd > tail.length) tail = await read(dataEnd, size);

  let footer: Footer;
  let fault: string | undefined;
  try {
    footer = parse(tail);
    fault = faultOfFooter(footer, dataEnd);
  } catch (error) {
    throwIfShortage(error);
    const reason = error instanceof TypeError ? 'a required part is missing' : messageOf(error);
    throw refusal(`has a damaged footer: ${reason}. ${WRITE_AGAIN}`);
  }
  if (fault) throw refusal(fault);
  return footer;
}
