"""Give the published tables and their columns the comments of sql/dictionary.toml."""

import tomllib

from duckdb import ConstantExpression, DuckDBPyConnection

from tasks.load.database import transaction
from tasks.sql_files import sql_file


def comment_tables(database: DuckDBPyConnection, catalog: str) -> None:
    dictionary = tomllib.loads(sql_file("dictionary.toml"))
    comments = {}
    for table, columns in database.execute(sql_file("load/catalog_columns.sql"), [catalog]).fetchall():
        entry = dictionary["tables"].get(table, {})
        meanings = dictionary["columns"] | entry.get("columns", {})
        comments[f'table {catalog}."{table}"'] = entry.get("about")
        comments |= {f'column {catalog}."{table}"."{column}"': meanings.get(column) for column in columns}
    with transaction(database):
        for target, text in comments.items():
            if text:
                # COMMENT takes no parameters.
                database.execute(f"comment on {target} is {ConstantExpression(' '.join(text.split()))}")
