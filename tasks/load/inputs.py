"""Give the models what they read beside the stored reports: areas, countries, kinds and corrections."""

from collections.abc import Sequence
from types import SimpleNamespace

from duckdb import DuckDBPyConnection
from pyarrow import parquet

from tasks.countries import country_names
from tasks.documents import reader_version
from tasks.lake import Lake, sha256_of
from tasks.lexicon import LANGUAGES, entries, word_lists
from tasks.load.database import as_arrow, write_arrow
from tasks.locate.pcodes import lake_areas
from tasks.records import AreaName, Correction, content_id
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


def load_lake_areas(database: DuckDBPyConnection, lake: Lake) -> None:
    """Making the keys of OCHA's list takes a second, so they are kept."""
    if not lake.pcodes.exists():
        return
    kept = lake.work / f"areas-{content_id(sha256_of(lake.pcodes), reader_version())}.parquet"
    if not kept.exists():
        for outdated in lake.work.glob("areas-*.parquet"):
            outdated.unlink()
        write_arrow(kept, as_arrow(database, "area_names", lake_areas(lake)))
    database.from_arrow(parquet.ParquetFile(kept).read()).insert_into("area_names")


def _exclusive_kinds() -> list[SimpleNamespace]:
    return [
        SimpleNamespace(subgroup=subgroup, family=family, kind=kind)
        for language in LANGUAGES
        for family, kinds in word_lists(language)["exclusive"].items()
        for kind, listed in kinds.items()
        for subgroup in entries(listed)
    ]
