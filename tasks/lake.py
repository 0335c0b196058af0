"""Where things are in a lake. docs/lake.md describes the folders."""

import hashlib
import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from tasks.backoff import now
from tasks.errors import ImpactlakeError
from tasks.sql_files import sql_folder

DATABASE_NAME = "impacts.duckdb"
PARTIAL = ".partial-"
NEWER = "this lake was written by a newer impactlake; upgrade to use it"


class Lake:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.format = root / "format"
        self.raw = root / "raw"
        self.pcodes = root / "reference" / "pcodes.csv"
        self.corrections = root / "corrections.csv"
        self.labels = root / "labels.jsonl"
        self.models = root / "models"
        self.answers = root / "answers"
        self.runs = root / "runs"
        self.work = root / "work"
        self.working_database = self.work / "working.duckdb"
        self.releases = root / "releases"
        self.current = root / "current"
        self.published_database = self.current / DATABASE_NAME

    def check_format(self) -> None:
        """The format is the number of migrations. It has a file of its own, since work/ may be lost."""
        with suppress(FileNotFoundError, ValueError):
            if int(self.format.read_text()) > len(sql_folder("migrations")):
                raise ImpactlakeError(NEWER)

    def check_usable(self) -> None:
        self.check_format()
        if self.work.exists():
            self._acquire().release()

    @contextmanager
    def locked(self, command: str = "impactlake") -> Iterator[None]:
        """One writer at a time. The system frees the lock when its holder dies."""
        self.check_format()
        self.work.mkdir(parents=True, exist_ok=True)
        lock, holder = self._acquire(), self.work / "holder"
        try:
            if holder.exists():
                self._remove_partial_files()
            since = f"{now():%Y-%m-%d %H:%M} UTC"
            holder.write_text(f"{command}, process {os.getpid()} on {socket.gethostname()}, since {since}")
            yield
        finally:
            holder.unlink(missing_ok=True)
            lock.release()

    def _acquire(self) -> BaseFileLock:
        # A second's grace, for another process that is only looking whether the lake is free.
        lock = FileLock(self.work / "lock", timeout=1)
        try:
            lock.acquire()
        except Timeout as error:
            holder = "starting or ending"
            with suppress(OSError):
                holder = (self.work / "holder").read_text()
            message = f"another run is using the lake {self.root} ({holder}); try again when it has ended"
            raise ImpactlakeError(message) from error
        return lock

    def _remove_partial_files(self) -> None:
        """Of a holder that was killed."""
        for folder in (self.raw, self.runs, self.pcodes.parent):
            for partial in list(folder.rglob(f"{PARTIAL}*")):
                shutil.rmtree(partial, ignore_errors=True)


def write_whole(path: Path, data: bytes) -> None:
    """Readers and later runs see all of the file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=PARTIAL) as folder:
        partial = Path(folder, path.name)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
