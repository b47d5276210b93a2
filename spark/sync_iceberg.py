"""Brings the Iceberg tables of a namespace level with a Wakeline dataset. It copies and deletes no data.

    python sync_iceberg.py s3://lake/ais --catalog prod --namespace ais

Each table that changed gets one snapshot, which adds the new files and drops those that are no longer live.
The catalog is configured as pyiceberg expects: in .pyiceberg.yaml, or in PYICEBERG_CATALOG__NAME__* variables.
"""

import argparse
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from urllib.parse import urlparse

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
    from pyiceberg.catalog import load_catalog
    from pyiceberg.exceptions import CommitFailedException, NoSuchNamespaceError, TableAlreadyExistsError
    from pyiceberg.io import load_file_io
    from pyiceberg.io.pyarrow import parquet_file_to_data_file, pyarrow_to_schema
    from pyiceberg.partitioning import PARTITION_FIELD_ID_START, PartitionField, PartitionSpec
    from pyiceberg.table.name_mapping import MappedField, NameMapping
    from pyiceberg.transforms import DayTransform, IdentityTransform
    from pyiceberg.utils.datetime import date_to_days
except ImportError as error:
    sys.exit(f"{error}. This needs pyiceberg 0.11 and pyarrow: pip install 'pyiceberg[pyarrow]==0.11.*'")

# The table property that holds the folder which a table follows. No table without it is ever changed.
FOLLOWS = "wakeline.folder"

START_AGAIN = "Drop the table, without purging it, and sync again."


class Refusal(Exception):
    """An error whose message says it all."""


def explain(error):
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, (CommitFailedException, TableAlreadyExistsError)):
        return f"Another process changed the table first. Sync again. ({error})"
    return f"{type(error).__name__}: {error}"


def parse(argv):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", help="a folder or s3:// URL")
    parser.add_argument("--catalog", required=True, metavar="NAME", help="a catalog in pyiceberg's configuration")
    parser.add_argument("--namespace", required=True, metavar="NAME", help="where the tables go; made if missing")
    parser.add_argument("--wakeline", default="wakeline", metavar="PATH", help="the command, if it is not on PATH")
    args = parser.parse_args(argv)
    if not all(args.namespace.split(".")):
        parser.error("--namespace needs a name, such as ais or lake.ais")
    # One spelling for each dataset, since its tables are known by it.
    if "://" in args.dataset:
        args.dataset = re.sub(r"(?i)^s3a?://", "s3://", args.dataset).rstrip("/")
    else:
        args.dataset = os.path.realpath(args.dataset)
    return args


def location_of(dataset):
    """The dataset as Iceberg names it. Its locations are not percent-encoded, and pyiceberg ends a URL at ? or #."""
    is_local = "://" not in dataset
    url = f"file://{Path(dataset).as_posix()}" if is_local else dataset
    parts = urlparse(url)
    if url.endswith(parts.netloc + parts.path) and not set("?#") & set(url):
        return url
    if is_local:
        return dataset
    raise Refusal(f"pyiceberg cannot read a URL with ?, # or a control character. Move {dataset} to a plainer name.")


def live_files(args):
    """The dataset's commit number, and the files of each table that has any."""
    command = shutil.which(args.wakeline)
    if command is None:
        raise Refusal(f"There is no command {args.wakeline}. Install Wakeline, or give its path with --wakeline.")
    done = subprocess.run([command, "info", "--json", "--files", args.dataset], capture_output=True)
    if done.returncode != 0:
        raise Refusal(done.stderr.decode(errors="replace").strip() or f"wakeline info ended with {done.returncode}.")
    info = json.loads(done.stdout)
    tables = defaultdict(list)
    for file in info["files"]:
        tables[file["table"]].append(file)
    return info["version"], tables


def load_tables(catalog, namespace):
    """Every table of the namespace by name, or the error that loading it gave."""
    try:
        identifiers = catalog.list_tables(namespace)
    except NoSuchNamespaceError:
        return {}
    tables = {}
    for identifier in identifiers:
        try:
            tables[identifier[-1]] = catalog.load_table(identifier)
        except Exception as error:
            tables[identifier[-1]] = error
    return tables


def files_in(table, folder):
    snapshot = table.current_snapshot()
    manifests = snapshot.manifests(table.io) if snapshot else []
    files = [entry.data_file for manifest in manifests for entry in manifest.fetch_manifest_entry(table.io)]
    for file in files:
        if not file.file_path.startswith(f"{folder}/"):
            raise Refusal(f"Something else wrote {file.file_path} to the table, and a sync would drop it. {START_AGAIN}")
    return files


def folders_of(file):
    """Its Hive folders, such as {"date": "2022-01-31", "hour": "9", "message_type": "1"}."""
    return dict(folder.split("=", 1) for folder in file["path"].split("/")[1:-1])


def layout_of(io, location, file):
    """The schema and the partition spec of a table of files like this one."""
    with io.new_input(location).open() as stream:
        columns = pq.read_metadata(stream).schema.to_arrow_schema()
    folders = folders_of(file)
    # The column of `--partition kind` is only in the path, and Iceberg fills it in from an identity partition.
    # It is text, because pyiceberg reads the number 0 there as null, and 0 is a common downlink format.
    kinds = [name for name in folders if name not in ("date", "hour")]
    columns = pa.schema([*columns, *(pa.field(name, pa.string()) for name in kinds)])
    ids = {name: number for number, name in enumerate(columns.names, 1)}
    schema = pyarrow_to_schema(columns, NameMapping([MappedField(field_id=ids[name], names=[name]) for name in ids]))
    keys = [("received_at", DayTransform(), "received_at_day")] if "date" in folders else []
    keys += [(name, IdentityTransform(), name) for name in kinds]
    fields = [
        PartitionField(source_id=ids[column], field_id=number, transform=transform, name=name)
        for number, (column, transform, name) in enumerate(keys, PARTITION_FIELD_ID_START)
    ]
    return schema, PartitionSpec(*fields)


def outline(schema, spec):
    """What must agree between a table and its new files, without the ids that a catalog gives out."""
    columns = {f"{field.name} {field.field_type}{' not null' * field.required}" for field in schema.fields}
    return columns | {f"partition {key.transform}({schema.find_column_name(key.source_id)})" for key in spec.fields}


def create(catalog, identifier, folder, schema, spec):
    catalog.create_namespace_if_not_exists(identifier[:-1])
    properties = {
        FOLLOWS: folder,
        # The files have no field ids, so readers find their columns by name.
        "schema.name-mapping.default": schema.name_mapping.model_dump_json(),
        # Tells Iceberg's maintenance that the data files are not the table's to delete.
        "gc.enabled": "false",
    }
    return catalog.create_table(identifier, schema, partition_spec=spec, properties=properties)


def data_file(table, location, file):
    """Statistics come from the footer. The partition comes from the log, as a footer may lack those it needs."""
    found = parquet_file_to_data_file(table.io, table.metadata, location)
    for position, key in enumerate(table.spec().fields):
        if isinstance(key.transform, DayTransform):
            found.partition[position] = file["from"] and date_to_days(date.fromisoformat(file["from"][:10]))
        else:
            found.partition[position] = folders_of(file)[key.name]
    return found


def sync_table(catalog, identifier, table, root, files, version):
    """Gives how many files were added and dropped. `table` is None if the catalog does not have it yet."""
    folder = f"{root}/{identifier[-1]}"
    # Sizes count too: a dataset that was deleted and made again uses the same names.
    wanted = {(f"{root}/{file['path']}", file["bytes"], file["rows"]): file for file in files}
    held = files_in(table, folder) if table else []
    held = {(file.file_path, file.file_size_in_bytes, file.record_count): file for file in held}
    new = [(key[0], file) for key, file in wanted.items() if key not in held]
    dropped = [file for key, file in held.items() if key not in wanted]
    if not new and not dropped:
        return 0, 0

    try:
        if new:
            layout = layout_of(table.io if table else load_file_io(catalog.properties, root), *new[0])
            table = table or create(catalog, identifier, folder, *layout)
            if differences := outline(*layout) ^ outline(table.schema(), table.spec()):
                raise Refusal(f"The table and the dataset differ in: {', '.join(sorted(differences))}. {START_AGAIN}")
        with ThreadPoolExecutor() as pool:
            added = list(pool.map(lambda pair: data_file(table, *pair), new))
    except FileNotFoundError as error:
        raise Refusal(
            f"A live file is missing ({error}). If the dataset is being written, sync again. If not, run wakeline verify."
        ) from error

    with table.transaction() as transaction:
        update = transaction.update_snapshot({"wakeline.version": str(version)})
        with update.overwrite() if dropped else update.fast_append() as snapshot:
            for file in dropped:
                snapshot.delete_data_file(file)
            for file in added:
                snapshot.append_data_file(file)
    return len(added), len(dropped)


def sync(args):
    """Prints a line for each table, and gives the messages about those that failed."""
    root = location_of(args.dataset)
    try:
        catalog = load_catalog(args.catalog)
        # The tables are loaded before the log is read. A sync that is overtaken by a later one then fails to commit,
        # and cannot put older files back.
        tables = load_tables(catalog, args.namespace)
    except Exception as error:
        raise Refusal(f"Cannot open the catalog {args.catalog}. {explain(error)}") from error
    version, live = live_files(args)

    ours = set()
    for name, table in tables.items():
        if isinstance(table, Exception):
            message = f"Cannot load {args.namespace}.{name}. {explain(table)}"
            if name in live:
                raise Refusal(message)
            print(f"Warning: {message}", file=sys.stderr)
        elif table.properties.get(FOLLOWS) == f"{root}/{name}":
            ours.add(name)
        elif name in live:
            other = table.properties.get(FOLLOWS)
            whose = f"follows {other}" if other else "was not made by this script"
            raise Refusal(f"The table {args.namespace}.{name} {whose}. Nothing was changed. Use another --namespace.")

    faults = []
    for name in sorted(ours | set(live)):
        identifier = (*args.namespace.split("."), name)
        try:
            added, dropped = sync_table(catalog, identifier, tables.get(name), root, live[name], version)
        except Exception as error:
            faults.append(f"{args.namespace}.{name}: {explain(error)}")
        else:
            change = f"{added} added, {dropped} dropped" if added or dropped else "up to date"
            print(f"{args.namespace}.{name}: {change}", flush=True)
    return faults


def main(argv):
    # pyiceberg warns of each dictionary column, and of each column without statistics, in each file.
    logging.getLogger("pyiceberg.io.pyarrow").setLevel(logging.ERROR)
    try:
        faults = sync(parse(argv))
    except Refusal as error:
        faults = [str(error)]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(sys.argv[1:])
