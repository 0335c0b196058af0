"""The nightly flow on IFRC's real reports, from a GO stand-in to DuckDB and Parquet."""

import csv
import hashlib

import pyarrow.parquet
import pytest

from tasks.lake import Lake
from tests.support.go_stand_in import STAFF_ADDRESS, GoStandIn
from tests.support.lakes import TABLES, all_rows, command, rows
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared
WITHOUT_DESCRIPTION = "MDR60004"
# One final report is listed with no type, as some on GO are.
LISTED_AS = {
    "MDRCD016.pdf": ("DREF Operation", "2015-12-25"),
    "MDRCD01601OU.pdf": ("DREF Operation Update", "2016-01-20"),
    "MDRCD01602OU.pdf": ("DREF Operation Update", "2016-03-01"),
    "MDRCD016fr.pdf": (None, "2016-08-01"),
}


@pytest.fixture(scope="module")
def night(prefect, tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("real") / "lake")
    with GoStandIn() as go, (SHARED / "data" / "reports.csv").open(encoding="utf-8") as listing:
        for row in filter(lambda row: row["appeal_code"], csv.DictReader(listing)):
            path = SHARED / "data" / row["file"]
            usual = "Final Report" if "Final" in row["document_type"] else "DREF Operation", "2025-12-01"
            go.add_document(row["appeal_code"], path.read_bytes(), *LISTED_AS.get(path.name, usual))
        go.deleted_ids.add(go.add_appeal("MDRXD404")["id"])
        result = command("run", "--lake", lake.root, "--api-url", go.api_url)
        assert result.exit_code == 0, result.output
        yield go, lake


def test_every_report_with_a_description_is_parsed(night):
    go, lake = night
    assert rows(lake, "select count(*) from documents") == [(len(go.documents),)]
    unparsed = rows(lake, "select appeal_code, status from documents where status <> 'parsed'")
    assert unparsed == [(WITHOUT_DESCRIPTION, "no_section")]


def test_a_plan_gives_its_figures_with_page_and_quote(night):
    figures = rows(
        night[1],
        """select subject, effect, value, page, quote[char_start + 1 : char_end]
           from figures join documents using (document_id)
           where appeal_code = 'MDRCD016' and kind = 'plan' and origin = 'text' and figures.status = 'observed'""",
    )
    found = {figure[:3]: figure[3:] for figure in figures}
    for figure in [("people", "dead", 31), ("people", "affected", 10_560), ("households", "affected", 2_112)]:
        page, words = found[figure]
        assert page == 1
        assert words.startswith(f"{figure[2]:,}")


def test_people_to_be_assisted_are_no_figure(night):
    sql = "from figures join documents using (document_id) where appeal_code = 'MDRCD016' and value = 2500"
    assert rows(night[1], sql) == []


def test_a_repeated_sentence_points_to_an_earlier_report(night):
    pairs = rows(
        night[1],
        """select distinct copy_report.kind, oldest_report.kind
           from sentences as copy
           join sentences as oldest on copy.duplicate_of = oldest.sentence_id
           join documents as copy_report on copy_report.document_id = copy.document_id
           join documents as oldest_report on oldest_report.document_id = oldest.document_id
           where copy_report.appeal_code = 'MDRCD016'""",
    )
    assert sorted(pairs) == [("final", "update"), ("update", "update")]


def test_parquet_holds_the_same_rows(night):
    _, lake = night
    for table in TABLES:
        records = pyarrow.parquet.read_table(lake.current / "parquet" / f"{table}.parquet").to_pylist()
        assert [tuple(record.values()) for record in records] == rows(lake, f"from {table}")


def test_raw_holds_each_file_untouched_and_no_staff_contact(night):
    go, lake = night
    stored = {path.stem: path.read_bytes() for path in lake.raw.rglob("*.pdf")}
    assert stored == {hashlib.sha256(data).hexdigest(): data for data in go.files.values()}
    assert not [path for path in lake.root.rglob("*") if path.is_file() and STAFF_ADDRESS.encode() in path.read_bytes()]


def test_a_second_run_downloads_nothing_and_changes_no_row(night):
    go, lake = night
    before, downloads = all_rows(lake), len(go.downloads)
    result = command("run", "--lake", lake.root, "--api-url", go.api_url)
    assert "Nothing changed" in result.stdout
    assert len(go.downloads) == downloads == len(go.documents)
    assert all_rows(lake) == before
