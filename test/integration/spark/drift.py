"""Writes folders whose files drift as `<out>/drift_<case>`. Prints the table that each must be once it is repaired."""
import datetime as dt
import os
from decimal import Decimal

import pandas
import pyarrow as pa
import pyarrow.parquet as pq

TABLES = {}


def folder(case, files, names, rows):
    """`rows` are spelt as in `read.py`."""
    root = os.path.join(sys.argv[1], f"drift_{case}")
    for name, columns in files.items():
        path = os.path.join(root, f"{name}.parquet")
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if isinstance(columns, pandas.DataFrame):
            columns.to_parquet(path)
        else:
            pq.write_table(pa.table(columns), path)
    TABLES[root] = {"names": names, "rows": rows}


def one(value, kind):
    return pa.array([value], kind)


folder("numbers", {
    "0": {"i": one(-1, pa.int8()), "f": [2**53], "d": one(Decimal("-123.4"), pa.decimal128(4, 1)), "n": one(7, pa.int32())},
    "1": {"i": [2**40], "f": one(0.5, pa.float32()), "d": one(Decimal("0.005"), pa.decimal128(20, 3)),
          "n": one(Decimal("0.25"), pa.decimal128(3, 2))},
}, ["i", "f", "d", "n"], [["-1", "9007199254740992.0", "-123.400", "7.00"], ["1099511627776", "0.5", "0.005", "0.25"]])

folder("units", {
    unit: {"at": one(count, pa.timestamp(unit, zone))}
    for unit, count, zone in [("s", 1, "UTC"), ("ms", 2, "Europe/Oslo"), ("ns", 3000, "UTC")]
}, ["at"], [["timestamp 1000000"], ["timestamp 2000"], ["timestamp 3"]])

folder("pandas_nulls", {
    "0": pandas.DataFrame({"id": [1], "s": ["a"], "t": [float("nan")]}),
    "1": pandas.DataFrame({"id": [None, 2], "s": [None, None], "t": ["b", None]}),
}, ["id", "s", "t"], [["1.0", "a", None], [None, None, "b"], ["2.0", None, None]])

folder("partitions", {
    "day=1/0": {"id": [1], "tag": ["x"]},
    "day=2/0": {"TAG": ["y"], "more": [{"l": [1]}], "id": [2], "on": [dt.date(2024, 1, 1)],
                "kind": pa.array(["k"]).dictionary_encode(), "m": one([("a", 1)], pa.map_(pa.string(), pa.int8()))},
}, ["id", "tag", "more", "on", "kind", "m", "day"],
    [["1", "x", None, None, None, None, "1"], ["2", "y", [["1"]], "date 19723", "k", [["a", "1"]], "2"]])

folder("nested", {
    "0": {"s": [[{"x": 1, "l": []}, None]], "m": one([(1, None)], pa.map_(pa.int8(), pa.null()))},
    "1": {"s": [[{"y": "b", "l": ["a"], "X": 0.5}]], "m": one([(2**40, "v")], pa.map_(pa.int64(), pa.string()))},
}, ["s", "m"], [[[["1.0", [], None], None], [["1", None]]], [[["0.5", ["a"], "b"]], [["1099511627776", "v"]]]])

print(json.dumps(TABLES))
