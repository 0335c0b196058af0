"""What the current release was built from, so that a night with nothing new need not build the tables."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass

from duckdb import DuckDBPyConnection

from tasks.documents import reader_version
from tasks.lake import Lake, sha256_of, write_whole
from tasks.load.corrections import NO_CORRECTIONS
from tasks.records import content_id
from tasks.settings import VERSION
from tasks.sql_files import SQL, sql_file


@dataclass(frozen=True, slots=True)
class Build:
    inputs: str
    release: str
    warnings: list[str]
    corrections_applied: int


def inputs_id(database: DuckDBPyConnection, lake: Lake) -> str:
    """Changes with whatever the tables are made of or by."""
    tables = [name for (name,) in database.sql(sql_file("load/stored_tables.sql")).fetchall()]
    # The first build writes the empty file, which is no change.
    corrections = lake.corrections.read_bytes() if lake.corrections.exists() else NO_CORRECTIONS
    given = (lake.pcodes, *sorted(lake.answers.glob("*.parquet")))
    files = [path for path in (*given, *sorted(SQL.rglob("*.*"))) if path.is_file()]
    checksums = [table_summary(database, f"stored.{table}") for table in tables]
    return content_id(VERSION, reader_version(), checksums, corrections, *(sha256_of(path) for path in files))


def table_summary(database: DuckDBPyConnection, table: str) -> dict[str, object]:
    [(rows, checksum)] = database.table(table).set_alias("t").aggregate("count(*), sum(hash(t))").fetchall()
    return {"rows": rows, "checksum": str(checksum)}


def current_build(lake: Lake, inputs: str) -> Build | None:
    with suppress(OSError, ValueError, TypeError):
        build = Build(**json.loads((lake.work / "built.json").read_bytes()))
        if lake.current.exists() and (build.inputs, build.release) == (inputs, lake.current.resolve().name):
            return build
    return None


def note_build(lake: Lake, build: Build) -> None:
    write_whole(lake.work / "built.json", json.dumps(asdict(build)).encode())
