"""Fill a lake and look into it, as the commands and an analyst do."""

import os
import subprocess
import sys
import uuid
from pathlib import Path

import duckdb
from click.testing import CliRunner

from impactlake.cli import main
from tasks.export.publish import publish
from tasks.history import RunRecord
from tasks.load.corrections import COLUMNS
from tasks.load.database import working_database
from tasks.load.models import build_checked_tables
from tasks.load.upsert import upsert_readings

TABLES = ("documents", "sentences", "figures", "events", "impacts", "event_impacts", "event_areas", "area_impacts")


def command(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run(go, lake, *options):
    return command("run", "--lake", lake.root, "--api-url", go.api_url, "--workers", 1, *options)


def process(*arguments, program=None, **options):
    """The installed command in a process of its own, with its own temporary Prefect server."""
    program = program or Path(sys.executable).with_name("impactlake")
    options.setdefault("env", os.environ)
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, timeout=400, **options)


def fill(lake, *batches):
    """Upsert and publish, without Prefect. Returns whether a release was written."""
    with lake.locked(), working_database(lake) as database:
        for readings in batches:
            upsert_readings(database, readings)
        tables = build_checked_tables(database, lake)
        RunRecord("add").save(lake, "done")
        number = len(list(lake.runs.iterdir()))
        return publish(database, lake, tables, f"{number:03}-{uuid.uuid4().hex[:6]}")


def rows(lake, sql):
    with duckdb.connect(lake.published_database.resolve(), read_only=True) as database:
        return database.sql(sql).fetchall()


def all_rows(lake):
    return {table: rows(lake, f"from {table}") for table in TABLES}


def parquet_rows(lake):
    with duckdb.connect() as database:
        folder = lake.current / "parquet"
        return {table: database.read_parquet(str(folder / f"{table}.parquet")).fetchall() for table in TABLES}


def correct(lake, *lines):
    """Write corrections.csv with these rows, the first on line 2."""
    lake.root.mkdir(exist_ok=True)
    lake.corrections.write_text("\n".join([",".join(COLUMNS), *lines]), encoding="utf-8")
