"""Reads every value of each path in the JSON list `sys.argv[1]`, in the session `spark`."""
import decimal

from pyspark.sql import types

# Python's dates start in the year 1 and go through the local zone, so the counts are taken as the JVM gives them.
types.DateType.fromInternal = lambda _, days: None if days is None else f"date {days}"
for name in ["TimestampType", "TimestampNTZType"]:
    if hasattr(types, name):
        getattr(types, name).fromInternal = lambda _, count: None if count is None else f"timestamp {count}"


def value(cell):
    if cell is None:
        return None
    if isinstance(cell, dict):
        return sorted([value(key), value(item)] for key, item in cell.items())
    if isinstance(cell, (list, tuple)):
        return [value(item) for item in cell]
    if isinstance(cell, (bytes, bytearray)):
        return "0x" + cell.hex()
    return format(cell, "f") if isinstance(cell, decimal.Decimal) else str(cell)


def read(path):
    try:
        frame = spark.read.parquet(path)
        return {"rows": value(frame.collect()), "names": frame.columns}
    except Exception as error:
        return {"refused": str(error)[:300]}


spark.sparkContext.setLogLevel("OFF")
with open(sys.argv[1]) as paths:
    print(json.dumps({path: read(path) for path in json.load(paths)}))
