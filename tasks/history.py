"""The run history: a small file a run, so that it can be read while a run holds the database."""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from tasks.backoff import now
from tasks.documents import reader_version
from tasks.lake import Lake, write_whole
from tasks.records import Reading
from tasks.settings import VERSION

SUSPICIOUS = "suspicious: "


def one_line(text: str) -> str:
    """So that a server's words can neither forge a line of the log nor command a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_json(value: object) -> bytes:
    return json.dumps(value, default=str).encode()


@dataclass
class RunRecord:
    command: str
    run_id: str = field(default_factory=lambda: f"{now():%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:6]}")
    started_at: datetime = field(default_factory=now)
    seconds: float | None = None
    outcome: str = "unfinished"
    error: str | None = None
    listed: int = 0
    downloaded: int = 0
    read: int = 0
    parsed: int = 0
    failed: int = 0
    figures: int = 0
    stage_seconds: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    version: str = VERSION
    reader_version: str = field(default_factory=reader_version)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self.stage_seconds[stage] = round(self.stage_seconds.get(stage, 0) + time.perf_counter() - started, 3)

    def count(self, readings: list[Reading]) -> None:
        self.read += len(readings)
        self.parsed += sum(reading.document.status == "parsed" for reading in readings)
        self.failed += sum(reading.document.status == "failed" for reading in readings)
        self.figures += sum(len(reading.figures) for reading in readings)

    def suspect(self, sign: str) -> None:
        self.warnings.append(SUSPICIOUS + sign)

    @property
    def is_suspicious(self) -> bool:
        return any(warning.startswith(SUSPICIOUS) for warning in self.warnings)

    def summary(self) -> list[str]:
        counts = ("listed", "downloaded", "read", "parsed", "failed", "figures")
        lines = [
            f"{self.command} {self.run_id}: {self.outcome} after {self.seconds} s",
            ", ".join(f"{name} {getattr(self, name):,}" for name in counts),
            *([f"Error: {self.error}"] if self.error else []),
            *(f"Warning: {warning}" for warning in self.warnings),
        ]
        return list(map(one_line, lines))

    def mark(self, outcome: str, error: str | None = None) -> None:
        self.outcome, self.error = outcome, error
        self.seconds = round((now() - self.started_at).total_seconds(), 1)

    def save(self, lake: Lake, outcome: str, error: str | None = None) -> None:
        self.mark(outcome, error)
        write_whole(self.path(lake), as_json(asdict(self)))

    def path(self, lake: Lake) -> Path:
        return lake.runs / f"{self.run_id}.json"


def run_files(lake: Lake) -> list[Path]:
    return sorted(lake.runs.glob("[0-9]*.json"))


def last_runs(lake: Lake, most: int) -> list[dict[str, Any]]:
    """Newest first."""
    # A name tells only the second in which the run began.
    runs = [json.loads(path.read_bytes()) for path in run_files(lake)[-most - 2 :]]
    return sorted(runs, key=lambda run: run["started_at"], reverse=True)[:most]
