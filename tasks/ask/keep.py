"""Keep answers in the lake, and publish them."""

from collections.abc import Sequence
from dataclasses import asdict

import pyarrow

from tasks.ask.asking import Answer
from tasks.export.publish import publish
from tasks.history import RunRecord
from tasks.lake import Lake
from tasks.load.database import working_database, write_arrow
from tasks.load.models import build_checked_tables


def keep_answers(lake: Lake, answers: Sequence[Answer], model: str) -> str:
    """Takes no lock, so that a run at the same time costs no answer. Returns the asking's name."""
    record = RunRecord("ask")
    rows = [asdict(answer) | {"model": model, "asked_at": record.started_at} for answer in answers]
    write_arrow(lake.answers / f"{record.run_id}.parquet", pyarrow.Table.from_pylist(rows).drop_columns("name"))
    return record.run_id


def publish_answers(lake: Lake, name: str) -> None:
    with lake.locked("ask"), working_database(lake) as database:
        publish(database, lake, build_checked_tables(database, lake), name)
