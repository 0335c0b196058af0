"""Choose events by country, hazard and date, and with them their rows in every table."""

from dataclasses import dataclass
from datetime import date

import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from tasks.countries import country_names
from tasks.errors import ImpactlakeError
from tasks.sql_files import sql_file

# The first of these that a table has ties its rows to an event. sql/exports/chosen.sql has a view for each.
KEYS = ("appeal_code", "document_id", "sentence_id", "figure_id", "go_event_id")


class UnknownFilterError(ImpactlakeError):
    """No lake could match this value."""


@dataclass(frozen=True)
class Filters:
    countries: tuple[str, ...] = ()
    hazards: tuple[str, ...] = ()
    since: date | None = None


def choose_events(database: DuckDBPyConnection, filters: Filters) -> None:
    names = country_names()
    database.register("country_names", pyarrow.table({"iso3": list(names), "country": list(names.values())}))
    database.execute(sql_file("exports/filters.sql"), vars(filters))
    database.execute(sql_file("exports/chosen.sql"))
    [(countries, hazards)] = database.sql(sql_file("exports/known_values.sql")).fetchall()
    for country in filters.countries:
        if country not in countries:
            raise UnknownFilterError(f"{country!r} is no country's ISO code")
    for hazard in filters.hazards:
        if hazard not in hazards:
            raise UnknownFilterError(f"{hazard!r} is not one of the hazards: {', '.join(hazards)}")


def chosen_tables(database: DuckDBPyConnection, filters: Filters) -> dict[str, DuckDBPyRelation]:
    """Every published table. One that belongs to no event, such as `hazards`, is whole."""
    tables = {}
    for (name,) in database.sql(sql_file("exports/published_tables.sql")).fetchall():
        tables[name] = database.table(name)
        keys = [key for key in KEYS if key in tables[name].columns]
        if keys and filters != Filters():
            tables[name] = database.sql(sql_file("exports/chosen_rows.sql").format(table=name, key=keys[0]))
    return tables
