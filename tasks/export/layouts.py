"""The events in other people's layouts. Each is a query in sql/exports/."""

import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.sql_files import sql_file, sql_folder
from tasks.user_files import read_table


def layout_rows(database: DuckDBPyConnection, lake: Lake, layout: str) -> DuckDBPyRelation:
    if layout == "ibf":
        database.register("province_names", _province_names(lake))
    database.execute(sql_file("exports/located.sql"))
    database.execute(sql_file(f"exports/{layout}.sql"))
    return database.table(layout)


def left_out(database: DuckDBPyConnection, layout: str) -> list[str]:
    """What the layout has no place for, once its rows are built."""
    sql = sql_folder("exports").get(f"{layout}_left_out")
    found = database.sql(sql).fetchall() if sql else []
    return [f"left out {what} ({len(names):,}): {_some(names)}" for what, names in found if names]


def _some(names: list[str], most: int = 8) -> str:
    distinct = sorted(set(names))
    return ", ".join(distinct[:most]) + (", ..." if len(distinct) > most else "")


def _province_names(lake: Lake) -> pyarrow.Table:
    """A district's row names its province, also where no report does."""
    try:
        rows = read_table(lake.pcodes.read_bytes(), ("admin_level", "p_code", "name")) if lake.pcodes.exists() else ()
        names = {row["p_code"]: row["name"] for _, row in rows if row["admin_level"] == "1"}
    except ImpactlakeError as error:
        raise ImpactlakeError(f"{lake.pcodes}: {error}") from error
    schema = pyarrow.schema({"pcode": pyarrow.string(), "name": pyarrow.string()})
    return pyarrow.table([list(names), list(names.values())], schema=schema)
