"""Open the private working database, migrated to this release's format."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import duckdb
import pyarrow
from duckdb import DuckDBPyConnection
from pyarrow import parquet

from tasks.errors import ImpactlakeError
from tasks.lake import NEWER, Lake, write_whole
from tasks.sql_files import sql_file, sql_folder


@contextmanager
def working_database(lake: Lake) -> Iterator[DuckDBPyConnection]:
    if lake.published_database.exists() and not lake.working_database.exists():
        # Starting afresh would publish a nearly empty lake over a full one.
        raise ImpactlakeError(f"{lake.working_database} is missing; `impactlake rebuild` makes it again from raw/")
    with _migrated(lake.working_database) as database:
        _note_format(lake)
        yield database


@contextmanager
def draft_database(lake: Lake) -> Iterator[DuckDBPyConnection]:
    """A copy of the working database, or a new one if that is lost. It takes its place only if all goes well."""
    folder = lake.work / "rebuilding"
    shutil.rmtree(folder, ignore_errors=True)  # of a process that was killed
    folder.mkdir()
    draft = folder / lake.working_database.name
    try:
        if lake.working_database.exists():
            with _migrated(lake.working_database) as database:
                database.checkpoint()
            shutil.copyfile(lake.working_database, draft)
        with _migrated(draft) as database:
            _note_format(lake)
            yield database
            database.checkpoint()
        # The log of a lost database would be replayed on the new one.
        Path(f"{lake.working_database}.wal").unlink(missing_ok=True)
        draft.replace(lake.working_database)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _note_format(lake: Lake) -> None:
    number = f"{len(sql_folder('migrations'))}\n".encode()
    if not lake.format.exists() or lake.format.read_bytes() != number:
        write_whole(lake.format, number)


def _create(path: Path) -> None:
    """DuckDB cannot open a file whose first blocks a crash or a full disk cut short."""
    empty = path.with_suffix(".new")
    empty.unlink(missing_ok=True)
    duckdb.connect(empty).close()
    Path(f"{path}.wal").unlink(missing_ok=True)
    empty.replace(path)


@contextmanager
def _migrated(path: Path) -> Iterator[DuckDBPyConnection]:
    if not path.exists():
        _create(path)
    try:
        database = duckdb.connect(path)
    except duckdb.Error as error:
        advice = "if it is damaged, delete it and run `impactlake rebuild`"
        raise ImpactlakeError(f"cannot open {path} ({str(error).splitlines()[0]}); {advice}") from error
    with database:
        database.execute("set enable_progress_bar = false")
        migrate(database)
        yield database


@contextmanager
def transaction(database: DuckDBPyConnection) -> Iterator[None]:
    database.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):  # after a fatal error there is nothing to roll back, and that error says more
            database.rollback()
        raise
    database.commit()


def as_arrow(database: DuckDBPyConnection, table: str, records: Sequence[object]) -> pyarrow.Table:
    """The records' fields that are columns of `table`."""
    schema = database.table(table).limit(0).to_arrow_table().schema
    return pyarrow.table({name: [getattr(record, name) for record in records] for name in schema.names}, schema=schema)


def write_arrow(path: Path, table: pyarrow.Table) -> None:
    data = BytesIO()
    parquet.write_table(table, data)
    write_whole(path, data.getvalue())


def migrate(database: DuckDBPyConnection) -> None:
    [(applied,)] = database.execute(sql_file("load/schema_version.sql")).fetchall()
    migrations = list(sql_folder("migrations").items())
    if applied > len(migrations):
        raise ImpactlakeError(NEWER)
    for version, (name, sql) in enumerate(migrations[applied:], start=applied + 1):
        try:
            with transaction(database):
                database.execute(sql)
                database.table("migrations").insert([version, name])
        except duckdb.Error as error:
            raise ImpactlakeError(
                f"the migration {name} failed and was undone: {str(error).splitlines()[0]}"
            ) from error
