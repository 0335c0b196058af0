"""Replace the export in a user's folder as a whole, and touch nothing else there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tasks.errors import ImpactlakeError
from tasks.export.manifest import MANIFEST, read_manifest
from tasks.lake import sha256_of

# Inside the folder, so that files move by renaming. The next export clears what a killed one left.
WORK = ".impactlake-partial"


@contextmanager
def replacing_export(out: Path, export_format: str) -> Iterator[Path]:
    """Yields an empty folder. What it holds at the end takes the place of the earlier export."""
    with _work_folder(out) as work:
        draft, replaced = work / "draft", work / "replaced"
        for folder in (draft, replaced):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        yield draft
        old = _earlier_export(out, export_format)
        # The manifest leaves first and comes last: while there is one, the files are those that it lists.
        new = sorted((path.name for path in draft.iterdir()), key=lambda name: name == MANIFEST)
        for name in new:
            if name not in old and os.path.lexists(out / name):
                raise ImpactlakeError(f"{out / name} is not from an earlier export; move it, or choose another --out")
        _move_all([(out / name, replaced / name) for name in old] + [(draft / name, out / name) for name in new])


@contextmanager
def _work_folder(out: Path) -> Iterator[Path]:
    work = out / WORK
    work.mkdir(parents=True, exist_ok=True)
    lock = FileLock(work / "lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise ImpactlakeError(f"another export is writing to {out}; try again when it has ended") from error
    try:
        yield work
    finally:
        lock.release()
        shutil.rmtree(work, ignore_errors=True)


def _earlier_export(out: Path, export_format: str) -> list[str]:
    """The names of its files, the manifest first."""
    manifest = read_manifest(out)
    if "format" not in manifest or "schema_version" not in manifest:
        return []
    if manifest["format"] != export_format:
        raise ImpactlakeError(f"{out} holds an export as {manifest['format']}; give each format a folder of its own")
    paths = sorted(path for path in out.iterdir() if path.name in manifest["files"])
    for path in paths:
        if sha256_of(path) != manifest["files"][path.name]:
            raise ImpactlakeError(f"{path} has been edited since it was exported; move it, or choose another --out")
    return [MANIFEST, *(path.name for path in paths)]


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All or none: on Windows a file that is open in a spreadsheet cannot be moved."""
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
