"""Score the tables that SQL builds, event by event: totals, start months and areas."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from tasks.learn.labelled import label_rows, source_texts
from tasks.learn.scores import Score
from tasks.load.database import migrate
from tasks.load.inputs import load_inputs
from tasks.load.models import build_models
from tasks.load.upsert import upsert_readings
from tasks.locate.pcodes import read_pcodes
from tasks.reading import read_report
from tasks.records import Report, Source
from tasks.sql_files import sql_file

PCODES = "pcodes/global_pcodes_adm_1_2.csv"


class EventScore(NamedTuple):
    split: str
    is_dref: bool
    totals: Score
    start_month: Score
    areas: Score
    cover_month: Score
    """The start month, had the cover's date been taken for it."""


def score_events(data_folder: Path) -> list[EventScore]:
    labels = {f"EVENT{number}": label for number, label in enumerate(label_rows("events"))}
    with duckdb.connect() as database:
        build_labelled_lake(database, data_folder, labels)
        found: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for code, measure, fact in database.sql(sql_file("learn/event_facts.sql")).fetchall():
            found[code, measure].append(fact)
    return [
        _score(label, found[code, "total"], found[code, "start"], found[code, "area"]) for code, label in labels.items()
    ]


def score_second_labels() -> list[EventScore]:
    """How well a large model does by the same measure."""
    first = {label.get("source"): label for label in label_rows("events")}
    return [
        _score(first[second["source"]], _totals(second), [second["start"]], second["areas"])
        for second in label_rows("second_events")
    ]


def _totals(label: dict[str, Any]) -> list[str]:
    return [f"{name}={value}" for name, value in label["totals"].items()]


def _score(label: dict[str, Any], totals: list[str], start: list[str], areas: list[str]) -> EventScore:
    return EventScore(
        label["split"],
        label["dref"],
        Score.of(totals, _totals(label)),
        # Every event counts as found, so that precision, recall and F1 are all the share that is right.
        Score.of(start or [None], [label["start"]]) if label["start"] else Score(),
        Score.of(areas, label["areas"]),
        Score.of([(label.get("disaster_date") or "")[:7]], [label["start"]]) if label["start"] else Score(),
    )


def build_labelled_lake(database: DuckDBPyConnection, data_folder: Path, labels: dict[str, dict[str, Any]]) -> None:
    migrate(database)
    upsert_readings(database, list(map(read_report, _reports(data_folder, labels))))
    load_inputs(database, read_pcodes((data_folder / PCODES).read_bytes()), [])
    build_models(database)


def _reports(data_folder: Path, labels: dict[str, dict[str, Any]]) -> Iterator[Report]:
    """Each with its country, as GO's catalogue would give it. A text also gets the date that its cover would give."""
    pdfs = {hashlib.sha256(data).hexdigest(): data for data in map(Path.read_bytes, data_folder.glob("reports/*.pdf"))}
    for code, label in labels.items():
        for sha256 in label.get("reports", []):
            yield Report(Source(sha256, code, iso3=label["iso3"]), pdfs[sha256])
        if text_hash := label.get("source"):
            day = label["disaster_date"] and date.fromisoformat(label["disaster_date"])
            source = Source(text_hash, code, iso3=label["iso3"], disaster_date=day)
            yield Report(source, text=source_texts(data_folder)[text_hash])
