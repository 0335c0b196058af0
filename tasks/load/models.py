"""Build the public tables from sql/models/, and test them with sql/checks/."""

from duckdb import DuckDBPyConnection

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.load.answers import load_answers
from tasks.load.corrections import lake_corrections, start_corrections
from tasks.load.inputs import load_inputs, load_lake_areas
from tasks.sql_files import sql_file, sql_folder

MOST_WARNINGS = 5


def build_checked_tables(database: DuckDBPyConnection, lake: Lake) -> list[str]:
    """Returns the names of the tables to publish."""
    try:
        corrections = lake_corrections(lake)
    except ImpactlakeError as error:
        outcome = "Nothing was published. The reports that were read are kept, and the next run publishes them."
        raise ImpactlakeError(f"{error}\n{outcome}") from error
    start_corrections(lake)
    load_inputs(database, [], corrections)
    load_lake_areas(database, lake)
    load_answers(database, lake)
    tables = build_models(database)
    check_models(database)
    return tables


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


def correction_warnings(database: DuckDBPyConnection) -> list[str]:
    unmatched = database.sql(sql_file("checks/warnings/unmatched_corrections.sql")).fetchall()
    warnings = [f"corrections.csv: line {line} is not applied: {cause}" for line, cause, _ in unmatched[:MOST_WARNINGS]]
    if len(unmatched) > MOST_WARNINGS:
        warnings.append(f"corrections.csv: {len(unmatched) - MOST_WARNINGS:,} more not applied; see `impactlake check`")
    return warnings
