/** Files that pyarrow wrote come back with their types, and pyarrow finds ours to be right. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Table, tableFromIPC, tableToIPC } from 'apache-arrow';
import { beforeAll, describe, expect, test } from 'vitest';
import { read, verify } from '../../src/index.ts';
import { compareSchemas } from '../../src/verify/compare-schemas.ts';
import { compareValues } from '../../src/verify/compare-values.ts';
import { scratch } from '../support/files.ts';
import { python } from '../support/tools.ts';
import { flipped, parquetOf, saved, securityTable } from '../verify/tables.ts';

const folder = scratch();

const TYPES = `
import pyarrow as pa, pyarrow.parquet as pq, ipaddress, datetime, decimal
LABELS = ["new", "open", "unused", "closed"]
def extension(name, storage, metadata=None):
    class Type(pa.ExtensionType):
        def __init__(self): super().__init__(storage, name)
        def __arrow_ext_serialize__(self): return (metadata or name).encode()
        @classmethod
        def __arrow_ext_deserialize__(cls, storage, metadata): return cls()
    return Type()
def security(maker, rows):
    ip = extension("vast.address" if maker == "vast" else "tenzir.ip", pa.binary(16))
    state = extension(maker + ".enumeration", pa.dictionary(pa.uint8(), pa.string()), json.dumps({l: i for i, l in enumerate(LABELS)}))
    subnet = extension(maker + ".subnet", pa.struct([("address", ip), ("length", pa.uint8())]))
    wrap = pa.ExtensionArray.from_storage
    ips = lambda n: wrap(ip, pa.array([ipaddress.ip_address("::ffff:10.0.0.%d" % i).packed for i in range(n)], pa.binary(16)))
    states = lambda n: wrap(state, pa.DictionaryArray.from_arrays(pa.array([[3, 1, None, 0][i % 4] for i in range(n)], pa.uint8()), LABELS))
    nets = lambda n: wrap(subnet, pa.StructArray.from_arrays([ips(n), pa.array([96 + i % 33 for i in range(n)], pa.uint8())], fields=list(subnet.storage_type)))
    pairs = pa.array(range(0, 2 * rows + 1, 2), pa.int32())
    return pa.table({
        "host": ips(rows), "state": states(rows), "net": nets(rows),
        "peers": pa.MapArray.from_arrays(pairs, ips(2 * rows), states(2 * rows)),
        "routes": pa.ListArray.from_arrays(pairs, pa.StructArray.from_arrays([nets(2 * rows), states(2 * rows)], ["net", "state"])),
    })
`;

const WRITE = `${TYPES}
def save(name, table, **options):
    pq.write_table(table, f"{sys.argv[1]}/{name}.parquet", row_group_size=7, **options)
    with pa.ipc.new_stream(f"{sys.argv[1]}/{name}.arrows", table.schema) as out: out.write_table(table)
for maker in ["vast", "tenzir"]: save(maker, security(maker, 50))
numbers = lambda type: pa.array([None if i % 5 == 0 else i - 20 for i in range(50)], type)
mixed = pa.table({
    "seconds": numbers(pa.timestamp("s", "Asia/Tokyo")), "clock": pa.array(range(50), pa.time32("s")),
    "day": pa.array([i * 86400000 for i in range(50)], pa.date64()), "wait": numbers(pa.duration("us")),
    "price": pa.array([decimal.Decimal(i - 20) / 100 for i in range(50)], pa.decimal128(20, 2)),
    "big": pa.array([2**64 - 1 - i * 2**58 for i in range(50)], pa.uint64()),
    "ratio": pa.array([[float("nan"), 0.0, -0.0, None][i % 4] for i in range(50)]),
    "view": pa.array(["é" * i for i in range(50)], pa.string_view()),
    "full": pa.DictionaryArray.from_arrays(pa.array(range(206, 256), pa.uint8()), [str(i) for i in range(256)]),
    "nested": pa.array([[None, {"a": None}, {"a": []}, {"a": [i, None]}][i % 4] for i in range(50)]),
})
save("mixed", mixed, write_page_checksum=True)
save("mixed_v2", mixed, write_page_checksum=True, data_page_version="2.0", compression="zstd", write_page_index=True)
save("coerced", pa.table({"at": pa.array([1500], pa.timestamp("ns"))}), coerce_timestamps="us", allow_truncated_timestamps=True)
print("null")
`;

async function tableAt(path) {
  const batches = [];
  for await (const batch of read(path)) batches.push(batch);
  return new Table(batches);
}

describe('files that pyarrow wrote', () => {
  beforeAll(() => python(WRITE, [folder]));

  test.each(['vast', 'tenzir', 'mixed', 'mixed_v2'])('%s comes back as it was written, and verifies', async (name) => {
    const path = join(folder, `${name}.parquet`);
    const [written, found] = [tableFromIPC(readFileSync(join(folder, `${name}.arrows`))), await tableAt(path)];
    expect(found.batches).toHaveLength(8);
    expect(compareSchemas(written.schema, found.schema)).toEqual([]);
    expect(compareValues(written, found)).toEqual([]);
    expect((await verify(path, { deep: true })).faults).toEqual([]);
  });

  test('pyarrow takes what we restored for the very table that it wrote', async () => {
    const restored = join(folder, 'restored.arrows');
    writeFileSync(restored, tableToIPC(await tableAt(join(folder, 'tenzir.parquet'))));
    const script = `import pyarrow as pa
a, b = [pa.ipc.open_stream(path).read_all() for path in sys.argv[1:]]
b.validate(full=True)
print(json.dumps([a.equals(b), b["peers"].type.item_field.metadata[b"ARROW:extension:name"].decode(), b["peers"].chunk(7).items.dictionary.to_pylist()]))`;
    const answer = await python(script, [join(folder, 'tenzir.arrows'), restored]);
    expect(answer).toEqual([true, 'tenzir.enumeration', ['new', 'open', 'unused', 'closed']]);
  });

  test('a time unit that the writer coerced is a difference', async () => {
    const { faults } = await verify(join(folder, 'coerced.parquet'));
    expect(faults).toMatchObject([{ path: 'at', expected: 'timestamp[ns]', found: 'timestamp[us]' }]);
  });

  test.each(['mixed', 'mixed_v2'])('the page checksums of %s are checked', async (name) => {
    const path = join(folder, `${name}.parquet`);
    const script = `import pyarrow.parquet as pq
chunk = pq.read_metadata(sys.argv[1]).row_group(3).column(4)
print(chunk.dictionary_page_offset + chunk.total_compressed_size - 1)`;
    const { faults } = await verify(saved(flipped(readFileSync(path), await python(script, [path]))));
    expect(faults).toMatchObject([{ kind: 'checksum', path: 'price' }]);
  });
});

test('pyarrow reads the extension types in a file that we wrote', async () => {
  const table = securityTable('tenzir');
  const path = saved(await parquetOf(table.slice(0, 3), table.slice(3)));
  const script = `import pyarrow.parquet as pq
file = pq.ParquetFile(sys.argv[1])
rows = [row for i in range(2) for row in file.read_row_group(i).to_pylist()]
print(json.dumps([file.schema_arrow.field("host").metadata[b"ARROW:extension:name"].decode(), [[key[-1], value] for row in rows for key, value in row["peers"]]]))`;
  const peers = ['open', 'new', 'closed', null, 'open', 'closed'].map((label, i) => [i, label]);
  expect(await python(script, [path])).toEqual(['tenzir.ip', peers]);
});
