"""Read from the published database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from tasks.errors import ImpactlakeError
from tasks.lake import DATABASE_NAME, Lake

FETCHED_AT_ONCE = 2048


class Result(NamedTuple):
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


def current_release(lake: Lake) -> Path:
    """The folder itself, which stays the same when a run switches the link."""
    if not lake.published_database.exists():
        raise ImpactlakeError(
            f"nothing is published in {lake.root} yet; fill it with `impactlake run` or `add`, or pass --lake"
        )
    return lake.current.resolve()


@contextmanager
def read_only(release: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        with duckdb.connect(release / DATABASE_NAME, read_only=True) as database:
            database.execute("set enable_progress_bar = false")
            yield database
    except duckdb.Error as error:
        raise ImpactlakeError(str(error).strip()) from error


@contextmanager
def query(lake: Lake, sql: str) -> Iterator[Result]:
    with read_only(current_release(lake)) as database:
        statements = database.extract_statements(sql)
        # A read-only database would still let COPY overwrite files.
        if not statements or statements[-1].type != duckdb.StatementType.SELECT or any(_writes(s) for s in statements):
            raise ImpactlakeError("query only reads: give it a SELECT, DESCRIBE or SHOW statement")
        database.execute(sql)
        batches = iter(lambda: database.fetchmany(FETCHED_AT_ONCE), [])
        yield Result([column[0] for column in database.description], (row for rows in batches for row in rows))


def _writes(statement: duckdb.Statement) -> bool:
    # PIVOT is run as a CREATE of a temporary type and a SELECT.
    return statement.type not in (duckdb.StatementType.SELECT, duckdb.StatementType.CREATE, duckdb.StatementType.SET)
