"""Build the public tables from sql/models/, and test them with sql/checks/."""

from duckdb import DuckDBPyConnection

from tasks.errors import ImpactlakeError
from tasks.sql_files import sql_folder


def build_models(database: DuckDBPyConnection) -> list[str]:
    """Returns the names of the tables to publish. All are temporary: the working database keeps nothing derived."""
    tables = []
    for name, sql in sql_folder("models").items():
        tables.append(name.partition("_")[2])
        database.execute(f"create or replace temporary table {tables[-1]} as {sql}")
    return [table for table in tables if not table.startswith("step_")]


def check_models(database: DuckDBPyConnection) -> None:
    for name, sql in sql_folder("checks").items():
        if offending := database.sql(sql).limit(1).fetchall():
            raise ImpactlakeError(f"nothing was published, because the check '{name}' failed on {offending[0]}")
