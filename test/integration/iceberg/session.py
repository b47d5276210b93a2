"""Answers each line of JSON on stdin with one on stdout, so that a test file imports pyiceberg only once."""

import contextlib
import io
import json
import logging
import runpy
import sys

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog import load_catalog

script = runpy.run_path(sys.argv[1])
catalog = load_catalog("test")
logging.getLogger("pyiceberg").setLevel(logging.ERROR)


def sync(*argv):
    with contextlib.redirect_stdout(io.StringIO()) as stdout:
        try:
            script["main"](argv)
            error = None
        except SystemExit as stop:
            error = stop.code
    return dict(stdout=stdout.getvalue(), error=error)


def overtaken_sync(argv, command):
    """A sync that has read the log when `command` and a second sync run."""
    names = script["main"].__globals__
    read_log = names["live_files"]

    def read_and_be_overtaken(args):
        names["live_files"] = read_log
        found = read_log(args)
        names["subprocess"].run(command, check=True, capture_output=True)
        assert sync(*argv)["error"] is None
        return found

    names["live_files"] = read_and_be_overtaken
    return sync(*argv)


def describe(namespace):
    tables = {identifier[-1]: catalog.load_table(identifier) for identifier in catalog.list_tables(namespace)}
    return {
        name: dict(
            metadata=table.metadata_location,
            operations=[snapshot.summary.operation.value for snapshot in table.snapshots()],
            partitions=[f"{key.transform}({table.schema().find_column_name(key.source_id)})" for key in table.spec().fields],
            types={field.name: str(field.field_type) for field in table.schema().fields},
        )
        for name, table in tables.items()
    }


def scan(name, row_filter, output):
    """Writes the rows that pyiceberg reads, and gives the files that it reads them from."""
    found = catalog.load_table(name).scan(row_filter)
    pq.write_table(found.to_arrow(), output, store_schema=False)
    return sorted(task.file.file_path for task in found.plan_files())


def append(name):
    """Writes one row to a table, as another program would. A missing table is made."""
    catalog.create_namespace_if_not_exists(name.split(".")[0])
    table = catalog.create_table_if_not_exists(name, pa.schema([("mmsi", pa.int32())]))
    table.append(table.scan(limit=1).to_arrow() if table.current_snapshot() else pa.table({"mmsi": pa.array([1], pa.int32())}))


def drop(name):
    catalog.drop_table(name)


for line in sys.stdin:
    name, *args = json.loads(line)
    try:
        reply = dict(value=globals()[name](*args))
    except Exception as error:
        reply = dict(raised=f"{type(error).__name__}: {error}")
    print(json.dumps(reply), flush=True)
