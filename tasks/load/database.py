"""Open the private working database, migrated to this release's format."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb
import pyarrow
from duckdb import DuckDBPyConnection

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.sql_files import sql_file, sql_folder


@contextmanager
def working_database(lake: Lake) -> Iterator[DuckDBPyConnection]:
    if lake.published_database.exists() and not lake.working_database.exists():
        # Starting afresh would publish a nearly empty lake over a full one.
        raise ImpactlakeError(f"{lake.working_database} is missing; restore it from a backup, or use a new lake")
    with duckdb.connect(lake.working_database) as database:
        database.execute("set enable_progress_bar = false")
        migrate(database)
        yield database


@contextmanager
def transaction(database: DuckDBPyConnection) -> Iterator[None]:
    database.begin()
    try:
        yield
    except BaseException:
        database.rollback()
        raise
    database.commit()


def as_arrow(database: DuckDBPyConnection, table: str, records: Sequence[object]) -> pyarrow.Table:
    """The records' fields that are columns of `table`."""
    schema = database.table(table).limit(0).to_arrow_table().schema
    return pyarrow.table({name: [getattr(record, name) for record in records] for name in schema.names}, schema=schema)


def migrate(database: DuckDBPyConnection) -> None:
    [(applied,)] = database.execute(sql_file("load/schema_version.sql")).fetchall()
    migrations = list(sql_folder("migrations").items())
    if applied > len(migrations):
        raise ImpactlakeError("this lake was written by a newer impactlake; upgrade to use it")
    for version, (name, sql) in enumerate(migrations[applied:], start=applied + 1):
        with transaction(database):
            database.execute(sql)
            database.table("migrations").insert([version, name])
