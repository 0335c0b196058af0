"""Write a release folder of read-only files, then switch the one link that users follow."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from tasks.export.comments import comment_tables
from tasks.export.manifest import file_hashes, files_in, provenance, read_manifest, write_manifest
from tasks.history import run_files
from tasks.lake import DATABASE_NAME, Lake
from tasks.load.built import table_summary
from tasks.sql_files import sql_file

# A reader may still be in the middle of an older one.
RELEASES_KEPT = 3
READ_ONLY, WRITABLE = 0o444, 0o644
SPILL_FOLDER = f"{DATABASE_NAME}.tmp/"


def publish(database: DuckDBPyConnection, lake: Lake, tables: list[str], name: str, force: bool = False) -> bool:
    """Unless forced, writes nothing and returns False if the current release has the same rows, made the same way."""
    contents = provenance(database, lake) | {"tables": {table: table_summary(database, table) for table in tables}}
    is_news = force or not (contents.items() <= read_manifest(lake.current).items())
    if is_news:
        files = [str(path) for path in run_files(lake)]
        database.execute(sql_file("load/runs.sql"), {"files": files, "publishing": name})
        _switch_link(lake, _write_release(database, lake, [*tables, "runs"], contents, name))
    _prune(lake)
    return is_news


def is_altered(release: Path) -> bool:
    """Whether somebody has changed, added or removed a file. A reader's spill files do not count."""
    if not release.exists():
        return False
    files = {name: sha256 for name, sha256 in file_hashes(release).items() if not name.startswith(SPILL_FOLDER)}
    return files != read_manifest(release).get("files")


def _write_release(
    database: DuckDBPyConnection, lake: Lake, tables: list[str], contents: dict[str, object], name: str
) -> Path:
    draft = lake.work / "draft"
    _remove(draft)
    try:
        _write_tables(database, draft, tables)
        write_manifest(draft, contents)
        for path in files_in(draft):
            with path.open("ab") as file:
                os.fsync(file.fileno())
            path.chmod(READ_ONLY)
        lake.releases.mkdir(exist_ok=True)
        return draft.rename(lake.releases / name)
    finally:
        _remove(draft)  # a full disk needs the room


def _has_writer(release: Path) -> bool:
    try:
        duckdb.connect(release / DATABASE_NAME, read_only=True).close()
    except duckdb.Error as error:
        return "lock" in str(error).lower().split()
    return False


def _write_tables(database: DuckDBPyConnection, folder: Path, tables: list[str]) -> None:
    (folder / "parquet").mkdir(parents=True)
    path = str(folder / DATABASE_NAME).replace("'", "''")
    # The oldest storage format, so that analysts need not have our version of DuckDB.
    database.execute(f"attach '{path}' as release (storage_version 'v1.0.0')")
    try:
        for table in tables:
            database.execute(f"create table release.{table} as from temp.{table}")
            database.table(table).write_parquet(str(folder / "parquet" / f"{table}.parquet"), compression="zstd")
        comment_tables(database, "release")
        database.execute("checkpoint release")  # a detach would too, but would not say why it failed
    except duckdb.Error:
        with suppress(duckdb.Error):  # on a full disk this fails too
            database.execute("detach release")
        raise
    database.execute("detach release")


def _switch_link(lake: Lake, release: Path) -> None:
    if sys.platform == "win32":
        import _winapi

        # A junction needs no special rights, but cannot be renamed over another.
        with suppress(FileNotFoundError):
            lake.current.rmdir()
        _winapi.CreateJunction(str(release.resolve()), str(lake.current))
        return
    if lake.current.is_dir() and not lake.current.is_symlink():
        # A copy of the lake that followed the link: that folder is a release like any other.
        lake.current.rename(lake.releases / f"00000000-before-{release.name}")
    if any(map(_has_writer, lake.releases.iterdir())):
        # DuckDB 1.4 puts a writer's log at the path that it opened, which would now lead here and corrupt this
        # database. With a link to nowhere in that place its write fails aloud, and readers see no log.
        (release / f"{DATABASE_NAME}.wal").symlink_to("read-only/log")
    link = lake.work / "next"
    link.unlink(missing_ok=True)
    link.symlink_to(release.relative_to(lake.root), target_is_directory=True)
    link.replace(lake.current)


def _prune(lake: Lake) -> None:
    current, discarded = lake.current.resolve(), lake.work / "discarded"
    _remove(discarded)
    older = sorted(path for path in lake.releases.glob("*") if path.resolve() != current)
    for release in older[: 1 - RELEASES_KEPT]:
        # One that somebody has written to is theirs now; one that is in use goes next time.
        with suppress(OSError):
            if not (is_altered(release) or _has_writer(release)):
                _remove(release.rename(discarded))  # half a release would look like somebody's work


def _remove(folder: Path) -> None:
    if folder.exists():
        for path in files_in(folder):
            path.chmod(WRITABLE)  # Windows deletes no read-only file
        shutil.rmtree(folder)
