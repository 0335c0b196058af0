"""Export the current release, in one format, into a user's folder."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyRelation

from tasks.errors import ImpactlakeError
from tasks.export.files import load_cell_macros, write_csv, write_json_lines, write_latin1_csv, write_parquet
from tasks.export.filters import Filters, choose_events, chosen_tables
from tasks.export.folder import replacing_export
from tasks.export.layouts import layout_rows, left_out
from tasks.export.manifest import PROVENANCE, read_manifest, write_manifest
from tasks.export.query import current_release, read_only
from tasks.lake import Lake


class Format(NamedTuple):
    suffix: str
    write: Callable[[DuckDBPyRelation, Path], None]
    is_layout: bool = False


class Exported(NamedTuple):
    events: int
    rows_by_file: dict[str, int]
    warnings: list[str]


FORMATS = {
    "parquet": Format("parquet", write_parquet),
    "csv": Format("csv", write_csv),
    "ibf": Format("csv", partial(write_csv, separator=";"), is_layout=True),
    "emdat": Format("csv", write_latin1_csv, is_layout=True),
    "montandon": Format("jsonl", write_json_lines, is_layout=True),
}


def export(lake: Lake, format_name: str, out: Path, filters: Filters) -> Exported:
    suffix, write, is_layout = FORMATS[format_name]
    release = current_release(lake)
    if any(out.resolve().is_relative_to(own.resolve()) for own in (release, lake.releases, lake.raw, lake.work)):
        raise ImpactlakeError(f"{out} is one of the lake's own folders; choose another --out")
    with read_only(release) as database:
        choose_events(database, filters)
        load_cell_macros(database)
        tables = (
            {format_name: layout_rows(database, lake, format_name)} if is_layout else chosen_tables(database, filters)
        )
        rows = {name: len(table) for name, table in tables.items()}
        warnings = left_out(database, format_name)
        made_by = read_manifest(release)
        if not made_by.keys() >= set(PROVENANCE):
            warnings.append("the release does not say which models made it; the next `run` or `add` mends that")
        with replacing_export(out, format_name) as draft:
            for name, table in tables.items():
                write(table, draft.absolute() / f"{name}.{suffix}")
            write_manifest(
                draft,
                {
                    "format": format_name,
                    "exported_at": datetime.now(UTC).isoformat(timespec="seconds"),
                    "release": release.name,
                    **{key: made_by.get(key) for key in PROVENANCE},
                    "filters": vars(filters),
                    "warnings": warnings,
                    "tables": {name: {"rows": count} for name, count in rows.items()},
                },
            )
        files = {f"{name}.{suffix}": count for name, count in rows.items()}
        return Exported(len(database.table("chosen_events")), files, warnings)
