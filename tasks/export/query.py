"""Read from the published database."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import duckdb

from tasks.errors import ImpactlakeError
from tasks.lake import Lake

FETCHED_AT_ONCE = 2048


class Result(NamedTuple):
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


@contextmanager
def query(lake: Lake, sql: str) -> Iterator[Result]:
    if not lake.published_database.exists():
        raise ImpactlakeError(
            f"nothing is published in {lake.root} yet; fill it with `impactlake run` or `add`, or pass --lake"
        )
    try:
        with duckdb.connect(lake.published_database.resolve(), read_only=True) as database:
            statements = database.extract_statements(sql)
            # A read-only database would still let COPY overwrite files.
            if (
                not statements
                or statements[-1].type != duckdb.StatementType.SELECT
                or any(_writes(s) for s in statements)
            ):
                raise ImpactlakeError("query only reads: give it a SELECT, DESCRIBE or SHOW statement")
            database.execute("set enable_progress_bar = false")
            database.execute(sql)
            batches = iter(lambda: database.fetchmany(FETCHED_AT_ONCE), [])
            yield Result([column[0] for column in database.description], (row for rows in batches for row in rows))
    except duckdb.Error as error:
        raise ImpactlakeError(str(error).strip()) from error


def _writes(statement: duckdb.Statement) -> bool:
    # PIVOT is run as a CREATE of a temporary type and a SELECT.
    return statement.type not in (duckdb.StatementType.SELECT, duckdb.StatementType.CREATE, duckdb.StatementType.SET)
