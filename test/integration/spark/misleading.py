"""
Writes files and folders whose columns do not tell what Spark will do with them. Each is `<out>/<case>`.
Prints the column names and rows that each holds, as `read.py` spells them.
"""
import datetime as dt
import os
import re
import struct

import polars
import pyarrow as pa
import pyarrow.parquet as pq

OUT = sys.argv[1]
TRUTH = {}


def spelt(cell):
    if isinstance(cell, (dict, list, tuple)):
        return [spelt(item) for item in (cell.values() if isinstance(cell, dict) else cell)]
    if isinstance(cell, dt.datetime):
        return f"timestamp {int(cell.timestamp()) * 10**6}"
    return None if cell is None else str(cell)


def holds(path, columns):
    """Notes the rows of the file, and gives its place."""
    case = TRUTH.setdefault(os.path.join(OUT, re.match("(patterns/)?[^/]+", path)[0]), {"names": list(columns), "rows": []})
    case["rows"] += spelt(list(zip(*columns.values())))
    os.makedirs(os.path.dirname(os.path.join(OUT, path)), exist_ok=True)
    return os.path.join(OUT, path)


def write(path, columns, key=None, **options):
    table = pa.table(columns).replace_schema_metadata(key and {"org.apache.spark.sql.parquet.row.metadata": key})
    pq.write_table(table, holds(path, table.to_pydict()), **options)


def record(**types):
    return {"type": "struct", "fields": [
        {"name": name, "type": kind, "nullable": True, "metadata": {"comment": name}} for name, kind in types.items()]}


def array(element):
    return {"type": "array", "elementType": element, "containsNull": True}


def mapping(value):
    return {"type": "map", "keyType": "string", "valueType": value, "valueContainsNull": True}


FLAT = {"id": [1, 2], "name": ["a", "b"]}
POINT = {"x": 1, "y": 2}
MAP = pa.array([[("k", POINT)]], pa.map_(pa.string(), pa.struct([("x", pa.int64()), ("y", pa.int64())])))
XY = record(x="long", y="long")
AT = [dt.datetime(2024, 5, 17, tzinfo=dt.timezone.utc)]
for name, (columns, said) in {
    "true": ({**FLAT, "p": [[POINT], None]}, record(id="long", name="string", p=array(XY))),
    "true_map": ({"m": MAP}, record(m=mapping(XY))),
    "added": (FLAT, record(id="long")),
    "renamed": (FLAT, record(id="long", label="string")),
    "dropped": (FLAT, record(id="long", name="string", gone="double")),
    "moved": (FLAT, record(name="string", id="long")),
    "case": (FLAT, record(ID="long", name="string")),
    "type": (FLAT, record(id="string", name="string")),
    "narrower": (FLAT, record(id="integer", name="string")),
    "wider": ({"id": pa.array([1], pa.int32())}, record(id="long")),
    "bytes": (FLAT, record(id="long", name="binary")),
    "count": ({"at": AT}, record(at="long")),
    "in_struct": ({"p": [POINT]}, record(p=record(x="long"))),
    "in_list": ({"p": [[POINT]]}, record(p=array(record(x="long", z="long")))),
    "in_map": ({"m": MAP}, record(m=mapping(record(x="long")))),
    "type_in_list": ({"p": [[1.5]]}, record(p=array("long"))),
    "shape": (FLAT, record(id=XY, name="string")),
    "unknown_type": (FLAT, record(id="no such type")),
    "true_mended": ({"a b": [1], "at": AT}, record(**{"a b": "long", "at": "timestamp"})),
}.items():
    write(f"schema_{name}.parquet", columns, json.dumps(said))
write("schema_not_json.parquet", FLAT, "{")
write("schema_first/0.parquet", FLAT, json.dumps(record(id="long")))
write("schema_first/1.parquet", FLAT)
write("schema_later/0.parquet", FLAT)
write("schema_later/1.parquet", FLAT, json.dumps(record(id="string")))

for name, sizes in {"first": [0, 2], "middle": [1, 0, 1], "last": [2, 0], "only": [0], "twice": [0, 0]}.items():
    for shape, cell in {"flat": 1, "nested": [1]}.items():
        for codes in [True, False]:
            table = pa.table({"c": [cell] * 2})
            path = holds(f"no_rows_{name}_{shape}_{codes}.parquet", {"c": [cell] * sum(sizes)})
            with pq.ParquetWriter(path, table.schema, use_dictionary=codes) as writer:
                for size in sizes:
                    writer.write_table(table.slice(0, size))

for name, paths in {
    "colon": ["2024-05-17T06:00:00.parquet", "2024-05-17T06_00_00.parquet"], 
    "marks": ["a b.parquet", "a%20b.parquet", "a#b.parquet", "a?b.parquet", "a[1].parquet", "a{b}*.parquet", "\u00e5.parquet"],
    "backslash": ["a\\b.parquet"], "percent": ["100%.parquet"], "underscore": ["0.parquet", "_1.parquet"],
    "dot": ["0.parquet", ".1.parquet"], "colon_hidden": ["0.parquet", "_a:b.parquet"], "colon:folder": ["0.parquet"],
    "back\\slash": ["0.parquet"],
}.items():
    for path in paths:
        write(f"name_{name}/{path}", FLAT)
for name in ["name_06:00.parquet", "_name.parquet", ".name.parquet", "_name/0.parquet", "name_partition/at=06:00/0.parquet"]:
    write(name, FLAT)
TRUTH[os.path.join(OUT, "name_partition")] = {"names": [*FLAT, "at"], "rows": [["1", "a", "06:00"], ["2", "b", "06:00"]]}
# These are kept apart, because any pattern fails in a folder that has a name with a colon.
for name in ["[1].parquet", "[2]/0.parquet", "{a}/0.parquet", "star*/0.parquet"]:
    write(f"patterns/{name}", FLAT)

# The first file's rows were replaced by the second's.
for name, data, log in [("delta", "", "_delta_log/00000000000000000001.json"), ("hudi", "", ".hoodie/hoodie.properties"),
                        ("iceberg", "data/", "metadata/00001-a.metadata.json")]:
    for part in range(2):
        write(f"table_{name}/{data}{part}.parquet", FLAT)
    os.makedirs(os.path.dirname(os.path.join(OUT, f"table_{name}", log)))
    open(os.path.join(OUT, f"table_{name}", log), "w").close()
    del TRUTH[os.path.join(OUT, f"table_{name}")]["rows"][:2]

for name, kind, numbers in [("int128", polars.Int128, [1, -2, None, -2**127, 2**127 - 1]),
                            ("uint128", polars.UInt128, [1, None, 2**128 - 1])]:
    columns = {"x": numbers, "in_list": [[number] for number in numbers]}
    polars.DataFrame(columns, schema={"x": kind, "in_list": polars.List(kind)}).write_parquet(
        holds(f"{name}.parquet", columns))

# Old polars left out the padding of the last run of levels. Here the levels of repetition take that byte instead.
write("short_levels.parquet", {"c": [["t", None], ["p"]]}, data_page_version="2.0", compression="none",
      use_dictionary=False, write_statistics=False)
with open(os.path.join(OUT, "short_levels.parquet"), "r+b") as file:
    whole = file.read()
    start = len(whole) - 8 - struct.unpack("<I", whole[-8:-4])[0]
    pages, footer = whole[:start], whole[start:-8]
    for padded, short in [(b"\x15\x06\x15\x04\x12", b"\x15\x04\x15\x06\x12"), (b"\x03\x02\x03\x3b\x00", b"\x03\x02\x00\x03\x3b")]:
        assert pages.count(padded) == 1, pages.hex(" ")
        pages = pages.replace(padded, short)
    writer = pq.read_metadata(file.name).created_by.encode()
    footer = footer.replace(bytes([len(writer)]) + writer, b"\x06Polars")
    file.seek(0)
    file.write(pages + footer + struct.pack("<I", len(footer)) + b"PAR1")
    file.truncate()

print(json.dumps(TRUTH))
