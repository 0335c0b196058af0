"""Keep a user's files in raw/. One that looks like a mended copy of an earlier one needs the user's word."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from tasks.crawl import raw_store
from tasks.crawl.raw_store import StoredRow, row_id
from tasks.lake import Lake
from tasks.records import Report

Again = Literal["replace", "keep"]


@dataclass
class Added:
    rows: list[StoredRow] = field(default_factory=list)
    replaced: list[StoredRow] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Why, for each."""


def keep_added(lake: Lake, reports: Iterable[Report], stored: dict[str, StoredRow], again: Again | None) -> Added:
    earlier = defaultdict(list)
    for row in stored.values():
        if not (row.source.url or row.source.error):
            for likeness in _likenesses(row):
                earlier[likeness].append(row)
    added = Added()
    for report in reports:
        row = StoredRow(report.source, suffix=report.suffix)
        twins = [
            (cause, twin)
            for likeness, cause in _likenesses(row).items()
            for twin in earlier[likeness]
            if row_id(twin.source) != row_id(row.source) and not row.source.error
        ]
        if twins and not again and row_id(row.source) not in stored:
            cause, twin = twins[0]
            added.left_out.append(f"{row.source.title} was added before {cause.format(twin.source.appeal_code)}")
            continue
        added.rows.append(raw_store.store(lake, report))
        added.replaced += [twin for _, twin in twins if again == "replace"]
    kept = {row_id(row.source) for row in added.rows}
    added.replaced = [row for row in added.replaced if row_id(row.source) not in kept]
    return added


def _likenesses(row: StoredRow) -> dict[tuple[str | None, ...], str]:
    """What it would share with a mended copy, and how that would differ. Standard input has no name to share."""
    source = row.source
    likenesses: dict[tuple[str | None, ...], str] = {}
    if source.appeal_code:
        likenesses[(source.source_key,)] = "under {}"
    if row.suffix != ".pdf" and str(source.title).partition(":")[0] != "-":
        likenesses[source.title, source.appeal_code] = "with another text"
    return likenesses
