"""Writes, with pyarrow, files and folders that go beyond one trait in one flat column. Each is `<out>/<case>`."""
import datetime as dt
import decimal
import ipaddress
import os
import sys
import uuid

import polars
import pyarrow as pa
import pyarrow.parquet as pq

OUT = sys.argv[1]
UTC = dt.timezone.utc


def write(path, columns=None, keys=None, **options):
    table = pa.table(columns or {"c": [1, 2]})
    path = os.path.join(OUT, path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    pq.write_table(table.replace_schema_metadata(keys), path, **options)


def encoded(path, columns, **encodings):
    write(path, columns, use_dictionary=False, column_encoding={k.replace("__", "."): v for k, v in encodings.items()})


def text(path, content):
    with open(os.path.join(OUT, path), "w") as file:
        file.write(content)


def instants(*moments, zone="UTC", unit="us"):
    return pa.array([None if m is None else dt.datetime(*m) for m in moments], pa.timestamp(unit, zone))


encoded("nested_delta.parquet", {"s": [{"x": 1}, {"x": None}]}, s__x="DELTA_BINARY_PACKED")
encoded("nested_split.parquet", {"s": [{"x": 1.5}, None]}, s__x="BYTE_STREAM_SPLIT")
encoded("nested_split_int.parquet", {"s": [{"x": 1}, None]}, s__x="BYTE_STREAM_SPLIT")
encoded("nested_rle.parquet", {"s": [{"x": True}, None]}, s__x="RLE")
encoded("delta_beside_nested.parquet", {"c": [1, 2], "s": [[1], []]}, c="DELTA_BINARY_PACKED")
write("nested_case_twins.parquet", {"s": [{"a": 1, "A": 2}]})
write("name_in_list.parquet", {"s": [[{"a b": 1}]]})
write("name_in_map.parquet", {"s": pa.array([[("k", {"a b": 1})]], pa.map_(pa.string(), pa.struct([("a b", pa.int8())])))})
write("names_that_collide.parquet", {"a b": [1], "a_b": [2], "A,b": [3]})
write("empty_name.parquet", {"": [1]})
write("old_naive.parquet", {"c": instants((1850, 1, 1), zone=None)})
write("old_millis.parquet", {"c": instants((1850, 1, 1), unit="ms")})
write("old_nanos.parquet", {"c": instants((1850, 1, 1), unit="ns")})
write("old_in_list.parquet", {"c": [[dt.date(1500, 1, 1), None], None]})
write("old_in_last_group.parquet", {"c": instants((2020, 1, 1), None, (1850, 1, 1))}, row_group_size=1)
write("old_from_spark.parquet", {"c": instants((1850, 1, 1))}, {"org.apache.spark.version": "3.0.0"})
write("first_safe_instant.parquet", {"c": instants((1900, 1, 1))})
write("last_old_instant.parquet", {"c": instants((1899, 12, 31, 23, 59, 59, 999999))})
write("first_safe_day.parquet", {"c": [dt.date(1582, 10, 15)]})
write("last_old_day.parquet", {"c": [dt.date(1582, 10, 14)]})
write("int96_far.parquet", {"c": instants((9999, 12, 31), None, (1969, 12, 31, 23, 59, 59, 1))},
      use_deprecated_int96_timestamps=True, store_schema=False)
write("bare_uuid.parquet", {"c": pa.array([uuid.UUID(int=2**127 + 5).bytes, None], pa.uuid())}, store_schema=False)
write("empty_brotli.parquet", {"c": pa.array([], pa.int64())}, compression="brotli")
write("deep.parquet", {"c": pa.array(
    [[{"n": 2**64 - 1, "m": [(255, [dt.time(1, 2, 3, 4), None])], "d": decimal.Decimal("-0.05")}, None], None, []] * 3,
    pa.list_(pa.struct([("n", pa.uint64()), ("m", pa.map_(pa.uint8(), pa.list_(pa.time64("us")))),
                        ("d", pa.decimal256(50, 2))])))}, row_group_size=2)

TYPES = {"byte": pa.int8(), "int": pa.int32(), "long": pa.int64(), "float": pa.float32(), "double": pa.float64(),
         "string": pa.string(), "millis": pa.timestamp("ms", "UTC"), "micros": pa.timestamp("us", "UTC"),
         "naive": pa.timestamp("us"), "ubyte": pa.uint8(), "uint": pa.uint32(),
         "narrow": pa.decimal128(21, 2), "wide": pa.decimal128(30, 2), "finer": pa.decimal128(30, 4)}
for pair in ["int_double", "double_int", "int_long", "long_int", "double_float", "float_double", "double_long",
             "int_byte", "byte_int", "string_int", "millis_micros", "int_string", "naive_micros", "micros_naive",
             "micros_long", "long_micros", "int_ubyte", "long_uint", "wide_narrow", "narrow_wide", "finer_narrow"]:
    for part, name in enumerate(pair.split("_")):
        write(f"types_{pair}/{part}.parquet", {"c": pa.array([1, 2]).cast(TYPES[name])})
write("types_string_null/0.parquet", {"c": ["a"]})
write("types_string_null/1.parquet", {"c": [None]})
write("types_null_string/0.parquet", {"c": [None]})
write("types_null_string/1.parquet", {"c": ["a"]})
write("types_string_binary/0.parquet", {"c": ["a"]})
write("types_string_binary/1.parquet", {"c": [b"b"]})
write("types_nested/0.parquet", {"c": [{"x": 1}]})
write("types_nested/1.parquet", {"c": [{"x": 1.5}]})
write("added_column/0.parquet")
write("added_column/1.parquet", {"c": [3], "d": [4]})
write("other_case/0.parquet")
write("other_case/1.parquet", {"C": [3]})
write("struct_then_flat/0.parquet", {"c": [{"x": 1}]})
write("struct_then_flat/1.parquet")

for case, stray in {"stray": "manifest.json", "hidden": "_manifest.json", "dotted": ".part.tmp",
                    "copying": "1.parquet._COPYING_", "underscore_pair": "_a=b"}.items():
    write(f"{case}_file/0.parquet")
    text(f"{case}_file/{stray}", '{"not": "parquet"}')
write("empty_first/1.parquet")
text("empty_first/0.parquet", "")
write("empty_last/0.parquet")
text("empty_last/1.parquet", "")
write("no_data/_0.parquet")

for case, folders in {
    "zeros": ["k=003669999"], "exponent": ["k=4000e1"], "suffix": ["k=12d"], "zeros_and_text": ["k=007", "k=x"],
    "dates": ["k=0001-01-01", "k=2022-01-31", "k=__HIVE_DEFAULT_PARTITION__"], "date_and_text": ["k=2022-01-31", "k=x"],
    "fraction": ["k=1.10"], "long_digits": ["k=12345678901234567890"], "other_keys": ["a=1", "b=1"],
    "other_depths": ["a=1", "a=2/b=1"], "key_case": ["a=1", "A=2"], "plain_below": ["a=1/x", "a=2/y"],
    "plain_between": ["a=1/x/b=1", "a=2/x/b=1"], "plain_beside": ["a=1", "x"], "file_beside": ["a=1", "."],
    "file_and_plain": [".", "x"], "no_value": ["k="], "twice": ["a=1/a=2"],
}.items():
    for folder in folders:
        write(f"partition_{case}/{folder}/0.parquet")
write("partition_stray_beside/a=1/0.parquet")
text("partition_stray_beside/manifest.json", '{"not": "parquet"}')
write("partition_in_file/c=7/0.parquet")
write("partition_spaced_key/a b=1/0.parquet")
write("partition_empty_file/a=1/0.parquet")
text("partition_empty_file/_SUCCESS", "")
write("plain_only/x/0.parquet")
write("summary_file/0.parquet")
pq.write_metadata(pa.schema([("c", pa.int64())]), os.path.join(OUT, "summary_file/_common_metadata"))
write("old_without_statistics.parquet", {"c": instants((1850, 1, 1))}, write_statistics=False)
write("nested_v2.parquet", {"s": [{"x": True, "y": [1]}, None]}, data_page_version="2.0")
write("nested_zstd.parquet", {"s": [{"x": 1}]}, compression="zstd")
write("nested_null.parquet", {"s": [[None]], "t": [{"n": None}]})
write("empty_delta.parquet", {"c": pa.array([], pa.int64())}, use_dictionary=False, column_encoding="DELTA_BINARY_PACKED")
write("empty_lz4.parquet", {"c": pa.array([], pa.int64())}, compression="lz4")
write("v2_plain_doubles.parquet", {"c": [1.5, None], "t": ["a", None]}, data_page_version="2.0", use_dictionary=False)
write("uint32_v1.parquet", {"c": pa.array([2**32 - 1], pa.uint32())}, version="1.0")
write("stale_summary/0.parquet")
pq.write_metadata(pa.schema([("c", pa.string())]), os.path.join(OUT, "stale_summary/_common_metadata"))
write("partition_stray_first/k=1/0.parquet")
text("partition_stray_first/README", "not parquet")
write("partition_one_below/x/k=1/0.parquet")


def extension(name, storage, kind, nullable=True):
    return pa.field(name, storage, nullable, {"ARROW:extension:name": kind, "ARROW:extension:metadata": kind})


def packed(address):
    return ipaddress.IPv6Address(address if ":" in address else "::ffff:" + address).packed


def address(name, nullable=True):
    return extension(name, pa.binary(16), "tenzir.ip", nullable)


def column(field, values):
    field = field if isinstance(field, pa.Field) else pa.field(f"c{len(FIELDS)}", field)
    FIELDS.append(field)
    ARRAYS.append(values if isinstance(values, pa.Array) else pa.array(values, field.type))


FIELDS, ARRAYS = [], []
HOSTS = [packed("10.0.0.1"), None, packed("2001:db8:0:0:1:0:0:1")]
STATE = pa.dictionary(pa.uint8(), pa.string())
column(address("source ip"), HOSTS)
column(extension("net", pa.struct([address("address"), ("length", pa.uint8())]), "tenzir.subnet"),
       [{"address": packed("10.0.0.0"), "length": 104}, None, {"address": packed("2001:db8::"), "length": 32}])
column(extension("state", STATE, "vast.enumeration"), ["open", None, "closed"])
column(pa.map_(address("key", False), STATE), [[(HOSTS[0], "open"), (HOSTS[2], None)], None, []])
column(pa.large_list(address("item")), [HOSTS, [], None])
column(pa.list_(pa.uint16(), 2), [[0, 65535], [None, 1], [2, 3]])
for bits in [8, 16, 32, 64]:
    column(getattr(pa, f"uint{bits}")(), [2**bits - 1, None, 0])
for unit, count in {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}.items():
    column(pa.timestamp(unit, "Europe/Oslo"), [1700000000 * count, None, -count])
    column(pa.duration(unit), [5, None, -5])
    column((pa.time32 if count < 10**6 else pa.time64)(unit), [86400 * count - 1, None, 0])
column(pa.date64(), [dt.date(2022, 1, 31), None, dt.date(1969, 12, 31)])
column(pa.float16(), pa.array([65504, None, -0.5]).cast(pa.float16()))
column(pa.uuid(), [uuid.UUID(int=2**127 + 5).bytes, None, bytes(16)])
column(pa.binary(3), [b"\x00\xff\x80", None, b"abc"])
column(pa.string_view(), ["more than twelve bytes: \u00e5", None, ""])
column(pa.large_binary(), [b"\xff", None, b""])
column(pa.null(), [None] * 3)
for kind in [pa.decimal32(5, 2), pa.decimal64(12, 2), pa.decimal256(30, 2), pa.decimal256(76, 2)]:
    column(kind, [decimal.Decimal("-0.05"), None, decimal.Decimal("123.40")])
column(pa.dictionary(pa.int8(), pa.uint64()), pa.array([2**64 - 1, None, 7], pa.uint64()).dictionary_encode().cast(
    pa.dictionary(pa.int8(), pa.uint64())))
column(pa.dictionary(pa.int32(), pa.date32()), pa.array([dt.date(1500, 1, 1), None, None]).dictionary_encode())
EVERY_TYPE = pa.concat_tables([pa.Table.from_arrays(ARRAYS, schema=pa.schema(FIELDS))] * 3)

pq.write_table(EVERY_TYPE, os.path.join(OUT, "every_type.parquet"), row_group_size=4)
for name, new, codec in [("lz4.feather", pa.ipc.new_file, "lz4"), ("zstd.feather", pa.ipc.new_file, "zstd"),
                         ("plain.arrows", pa.ipc.new_stream, None)]:
    with new(os.path.join(OUT, f"every_type_{name}"), EVERY_TYPE.schema,
             options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
        writer.write_table(EVERY_TYPE, max_chunksize=2)
with pa.ipc.new_file(os.path.join(OUT, "no_batches.feather"), EVERY_TYPE.schema):
    pass

LABELS = [(pa.large_string(), "a"), (pa.string_view(), "more than twelve bytes"), (pa.binary_view(), b"\xff"),
          (pa.binary(), b"\xff"), (pa.binary(2), b"ab"), (pa.float64(), 1.5), (pa.bool_(), True), (pa.int64(), 5),
          (pa.decimal128(9, 2), decimal.Decimal("1.50")), (pa.decimal128(30, 2), decimal.Decimal("-1.50")),
          (pa.timestamp("us", "UTC"), 5), (pa.duration("s"), 5)]
DICTIONARIES = pa.table({f"c{i}": pa.DictionaryArray.from_arrays([0, None, 0], pa.array([label], kind))
                         for i, (kind, label) in enumerate(LABELS)})
with pa.ipc.new_file(os.path.join(OUT, "dictionaries.feather"), DICTIONARIES.schema) as writer:
    writer.write_table(DICTIONARIES, max_chunksize=2)

FRAME = polars.DataFrame(
    {"id": [1, None], "kind": ["a", "b"], "long": ["x" * 2**21, None], "at": [dt.datetime(2022, 1, 31), None],
     "state": ["open", None], "tags": [["a", None], None], "noon": [dt.time(12), None]},
    schema_overrides={"id": polars.UInt32, "kind": polars.Categorical, "state": polars.Enum(["new", "open"]),
                      "tags": polars.List(polars.Categorical)})
FRAME.write_ipc(os.path.join(OUT, "polars_zstd.feather"), compression="zstd")
FRAME.write_ipc(os.path.join(OUT, "polars_lz4.feather"), compression="lz4")
FRAME.write_parquet(os.path.join(OUT, "polars.parquet"))
