"""Where things are in a lake. docs/lake.md describes the folders."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tasks.errors import ImpactlakeError

DATABASE_NAME = "impacts.duckdb"


class Lake:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.raw = root / "raw"
        self.pcodes = root / "reference" / "pcodes.csv"
        self.corrections = root / "corrections.csv"
        self.labels = root / "labels.jsonl"
        self.models = root / "models"
        self.runs = root / "runs"
        self.work = root / "work"
        self.working_database = self.work / "working.duckdb"
        self.releases = root / "releases"
        self.current = root / "current"
        self.published_database = self.current / DATABASE_NAME

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One writer at a time. The system frees the lock when its holder dies."""
        self.work.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.work / "lock", timeout=0)
        try:
            lock.acquire()
        except Timeout as error:
            raise ImpactlakeError(f"another run is using the lake {self.root}; try again when it has ended") from error
        try:
            yield
        finally:
            lock.release()


def write_whole(path: Path, data: bytes) -> None:
    """Readers and later runs see all of the file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        partial = Path(folder, path.name)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
