"""Write rows as Parquet, CSV or JSON lines."""

import csv
import re
import unicodedata
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from tasks.export.spreadsheets import FORMULA_STARTS, as_text
from tasks.sql_files import sql_file

LINES_AT_ONCE = 2048
CELL_MACROS = {
    **dict.fromkeys(("double", "float"), "number_cell"),
    **dict.fromkeys(("varchar", "enum"), "text_cell"),
    **dict.fromkeys(("list", "array", "map", "struct"), "nested_cell"),
}
# Those that Unicode does not decompose into a plain character and an accent.
LOOKALIKES = str.maketrans("‘’ʻʼ“”‐–—−ıłŁđĐħĦ", "''''\"\"----ilLdDhH") | str.maketrans({"œ": "oe", "Œ": "Oe"})


def load_cell_macros(database: DuckDBPyConnection) -> None:
    database.execute("set variable formula_starts = $starts", {"starts": list(FORMULA_STARTS)})
    database.execute(sql_file("exports/cells.sql"))


def write_parquet(rows: DuckDBPyRelation, path: Path) -> None:
    rows.write_parquet(str(path), compression="zstd")


def write_csv(rows: DuckDBPyRelation, path: Path, separator: str = ",") -> None:
    """By DuckDB, since Python would take seconds over the sentences."""
    cells = (
        f'{CELL_MACROS.get(kind.id, "")}("{name}") as "{name}"'
        for name, kind in zip(rows.columns, rows.types, strict=True)
    )
    rows.project(", ".join(cells)).write_csv(str(path), sep=separator, header=True)


def write_latin1_csv(rows: DuckDBPyRelation, path: Path) -> None:
    with path.open("w", encoding="iso-8859-1", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(rows.columns)
        for row in rows.fetchall():
            # Respelled first: a dash can become a minus sign.
            writer.writerow(as_text(_in_latin1(cell)) if isinstance(cell, str) else cell for cell in row)


def _in_latin1(text: str) -> str:
    def without_accents(match: re.Match[str]) -> str:
        letters = unicodedata.normalize("NFKD", match.group())
        return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(LOOKALIKES)

    return re.sub(r"[^\x00-\xff]+", without_accents, text)


def write_json_lines(rows: DuckDBPyRelation, path: Path) -> None:
    """`rows` has one column, of JSON."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for batch in rows.to_arrow_reader(LINES_AT_ONCE):
            file.writelines(f"{line}\n" for line in batch.column(0).to_pylist())
