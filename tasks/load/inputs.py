"""Give the models what they read beside the stored reports: areas, countries, kinds and corrections."""

from collections.abc import Sequence
from types import SimpleNamespace

from duckdb import DuckDBPyConnection

from tasks.countries import country_names
from tasks.lexicon import LANGUAGES, entries, word_lists
from tasks.load.database import as_arrow
from tasks.records import AreaName, Correction
from tasks.sql_files import sql_file


def load_inputs(database: DuckDBPyConnection, areas: list[AreaName], corrections: list[Correction]) -> None:
    database.execute(sql_file("load/macros.sql"))
    database.execute(sql_file("load/inputs.sql"))
    tables: dict[str, Sequence[object]] = {
        "area_names": areas,
        "countries": [SimpleNamespace(iso3=iso3, country=name) for iso3, name in country_names().items()],
        "exclusive_kinds": _exclusive_kinds(),
        "given_corrections": corrections,
    }
    for table, records in tables.items():
        database.from_arrow(as_arrow(database, table, records)).insert_into(table)


def _exclusive_kinds() -> list[SimpleNamespace]:
    return [
        SimpleNamespace(subgroup=subgroup, family=family, kind=kind)
        for language in LANGUAGES
        for family, kinds in word_lists(language)["exclusive"].items()
        for kind, listed in kinds.items()
        for subgroup in entries(listed)
    ]
