import tarfile

import duckdb
import pytest

from scripts.keep_lake import KEPT
from tasks.documents import reader_version
from tasks.load.database import working_database
from tasks.sql_files import sql_folder
from tests.support.lakes import command, correct, fill, rows, run
from tests.support.reports import reading

pytestmark = pytest.mark.usefixtures("prefect")
MIGRATIONS = sql_folder("migrations")


def contents(lake):
    return {path: path.read_bytes() for path in lake.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_lake_of_each_format_is_read_again_with_no_download(go, lake, version):
    """`python -m scripts.keep_lake` writes the lake of the present format."""
    with tarfile.open(KEPT / f"format-{version}.tar.xz") as archive:
        archive.extractall(lake.root, filter="data")
    correct(lake, "MDRXB001,people,dead,,override,4,5,recount")
    assert "Read 4 reports" in run(go, lake).stdout
    assert go.downloads == []
    assert rows(lake, "select people_dead from event_impacts") == [(17,), (5,), (0,)]
    assert rows(lake, "select distinct reader_version from documents") == [(reader_version(),)]
    assert rows(lake, "select count(*) from runs") == [(2,)]
    assert "Read" not in run(go, lake).stdout


def test_a_migration_that_fails_leaves_nothing_and_an_older_release_refuses_one_that_worked(go, lake, monkeypatch):
    fill(lake, [reading("Four people died.")])
    with monkeypatch.context() as newer:
        migrations = MIGRATIONS | {"999_next": "delete from stored.figures; select error('halfway')"}
        for module in ("tasks.load.database", "tasks.lake"):
            newer.setattr(f"{module}.sql_folder", lambda _: migrations)
        result = run(go, lake)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        assert "999_next" in result.stderr
        with duckdb.connect(lake.working_database, read_only=True) as database:
            assert database.sql("select value from stored.figures").fetchall() == [(4,)]
        migrations["999_next"] = "create table stored.more as select 1"
        with working_database(lake):
            pass

    def assert_refused():
        before = contents(lake)
        for result in (run(go, lake), command("rebuild", "--lake", lake.root)):
            assert result.stderr == "Error: this lake was written by a newer impactlake; upgrade to use it\n"
        assert contents(lake) == before

    number = lake.format.read_bytes()
    lake.format.unlink()
    assert_refused()
    lake.format.write_bytes(number)
    lake.raw.mkdir(exist_ok=True)
    lake.working_database.unlink()
    assert_refused()
