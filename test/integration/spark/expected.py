"""What Spark must read from each repaired file, worked out from the input with pyarrow and Python's own library."""
import base64
import ipaddress
import json
import sys
import uuid

import pyarrow as pa
import pyarrow.parquet as pq

PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}


def address(packed):
    ip = ipaddress.IPv6Address(packed)
    return ip.ipv4_mapped or ip


def time_of_day(count, unit):
    seconds, fraction = divmod(count, PER_SECOND[unit])
    digits = len(str(PER_SECOND[unit])) - 1
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}" + (f".{fraction:0{digits}}" if digits else "")


def value(scalar, field):
    """Leaves are text, and timestamps are microseconds, as in `read.py`."""
    kind, written, types = scalar.type, field.type, pa.types
    extension = (field.metadata or {}).get(b"ARROW:extension:name", b"").decode()
    if not scalar.is_valid:
        return None
    if isinstance(kind, pa.UuidType):
        return str(uuid.UUID(bytes=scalar.value.as_py()))
    if types.is_dictionary(kind) or isinstance(kind, pa.BaseExtensionType):
        return value(scalar.value, field)
    if extension in ("tenzir.ip", "vast.address"):
        return str(address(scalar.as_py()))
    if extension == "tenzir.subnet":
        ip = address(scalar["address"].as_py())
        return str(ipaddress.ip_network((ip, scalar["length"].as_py() - 128 + ip.max_prefixlen)))
    if types.is_map(kind):
        pairs = zip(scalar.values.field(0), scalar.values.field(1))
        return sorted([value(key, written.key_field), value(item, written.item_field)] for key, item in pairs)
    if types.is_struct(kind):
        return [value(scalar[i], child) for i, child in enumerate(written)]
    if types.is_nested(kind):
        return [value(item, written.value_field) for item in scalar.values]
    if types.is_timestamp(kind):
        return f"timestamp {scalar.value * 10**6 // PER_SECOND[kind.unit]}"
    if types.is_date(kind):
        return f"date {scalar.value // (86400000 if types.is_date64(kind) else 1)}"
    if types.is_time(kind):
        return time_of_day(scalar.value * PER_SECOND[written.unit] // PER_SECOND[kind.unit], written.unit)
    if types.is_duration(kind):
        return str(scalar.value)
    plain = scalar.as_py()
    if isinstance(plain, bytes):
        return "0x" + plain.hex()
    return format(plain, "f") if types.is_decimal(kind) else str(plain)


def table_and_schema(path):
    if not path.endswith(".parquet"):
        table = (pa.ipc.open_stream if path.endswith(".arrows") else pa.ipc.open_file)(path).read_all()
        return table, table.schema
    file = pq.ParquetFile(path, coerce_int96_timestamp_unit="us")
    table = pa.concat_tables([file.read_row_group(i) for i in range(file.num_row_groups)] or [file.read()])
    if file.schema.column(0).logical_type.type == "ENUM":
        table = table.cast(pa.schema([("c", pa.string())]))
    # pyarrow drops the extension types inside a map, and the unit of a time in seconds.
    written = (file.metadata.metadata or {}).get(b"ARROW:schema")
    return table, pa.ipc.read_schema(pa.py_buffer(base64.b64decode(written))) if written else table.schema


def rows(path):
    table, schema = table_and_schema(path)
    return list(zip(*([value(scalar, field) for scalar in array] for array, field in zip(table.columns, schema))))


print(json.dumps({path: rows(path) for path in sys.argv[1:]}))
