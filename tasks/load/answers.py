"""What `ask` answered: a file an asking in answers/, which no run or rebuild touches."""

import duckdb
from duckdb import DuckDBPyConnection

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.sql_files import sql_file


def load_answers(database: DuckDBPyConnection, lake: Lake) -> None:
    for path in sorted(lake.answers.glob("[0-9]*.parquet")):
        try:
            database.execute(sql_file("load/answers.sql"), {"path": str(path)})
        except duckdb.Error as error:
            raise ImpactlakeError(
                f"nothing was published, because {path} is damaged; delete it and ask again"
            ) from error
