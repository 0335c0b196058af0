import os
import re
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

from tests.support.lakes import all_rows, fill, parquet_rows, rows, run
from tests.support.processes import started, uv
from tests.support.reports import pdf, reading
from tests.support.shared import ROOT

ANALYST = """
import duckdb, sys
database = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "reads")
for sql in sys.stdin:
    try:
        print(database.execute(sql).fetchall(), flush=True)
    except duckdb.Error as error:
        print(type(error).__name__, flush=True)
"""


@pytest.fixture(scope="module")
def old_duckdb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("duckdb")
    uv("pip", "install", "--python", sys.executable, "--target", folder, "duckdb==1.4.5")
    return os.environ | {"PYTHONPATH": str(folder)}


@contextmanager
def analyst(lake, mode, env=None):
    """Is killed in the end, which leaves a writer's log behind."""
    if mode == "writes":
        lake.published_database.chmod(0o644)
    with started(sys.executable, "-c", ANALYST, lake.published_database, mode, stdin=subprocess.PIPE, env=env) as shell:

        def ask(sql):
            print(sql, file=shell.stdin, flush=True)
            return shell.stdout.readline().strip()

        assert ask("select 1") == "[(1,)]"
        yield ask


def publish_more(lake, *numbers):
    for number in numbers:
        assert fill(lake, [reading(f"The floods killed {number} people.", f"MDRXB{number:03}")])


def test_an_analysts_table_and_log_block_nothing_and_are_kept(prefect, go, lake):
    go.add_document("MDRXA001", pdf("The floods killed 12 people."))
    run(go, lake)
    theirs, before = lake.current.resolve(), all_rows(lake)
    with analyst(lake, "writes") as ask:
        ask("create table notes as select 'mine' as note; delete from figures")
        result = run(go, lake)
    assert result.stderr == f"Warning: somebody changed the published files; their work is kept in {theirs}\n"
    assert all_rows(lake) == parquet_rows(lake) == before
    publish_more(lake, 2, 3, 4)
    assert (theirs / "impacts.duckdb.wal").stat().st_size
    with duckdb.connect(theirs / "impacts.duckdb", read_only=True) as kept:
        assert kept.sql("from notes").fetchall() == [("mine",)]


def test_a_release_that_is_open_for_writing_is_not_pruned(lake):
    publish_more(lake, 2)
    theirs = lake.published_database.resolve()
    with analyst(lake, "writes") as ask:
        publish_more(lake, 3, 4, 5)
        ask("create table notes as select 'mine' as note")
    with duckdb.connect(theirs, read_only=True) as kept:
        assert kept.sql("from notes").fetchall() == [("mine",)]


def test_duckdb_1_4_reads_every_table_and_cannot_write_into_the_next_release(prefect, go, lake, old_duckdb):
    publish_more(lake, 2)
    with analyst(lake, "writes", old_duckdb) as ask:
        go.add_document("MDRXA001", pdf("The floods killed 12 people."))
        assert run(go, lake).exit_code == 0
        assert ask("delete from events").endswith("Exception")
    assert rows(lake, "select count(*) from events") == [(2,)]
    with analyst(lake, "reads", old_duckdb) as ask:
        assert ask("select version()") == "[('v1.4.5',)]"
        for (table,) in rows(lake, "show tables"):
            sql = f"select columns(*)::varchar from {table}"
            assert ask(sql) == str(rows(lake, sql))


def test_the_manuals_way_to_keep_tables_of_ones_own(tmp_path, monkeypatch, lake):
    manual = (ROOT / "docs" / "lake.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"## Tables of your own.*?```python\n(.*?)```", manual, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    lake = type(lake)(tmp_path / "data_lake")
    for number in (2, 3):
        publish_more(lake, number)
        printed = subprocess.check_output([sys.executable, "-c", example], text=True)
        assert printed.count("MDRXB") == number - 1
