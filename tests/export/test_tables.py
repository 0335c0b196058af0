"""Parquet and CSV, their manifest, and the filters."""

import hashlib
import json

import duckdb
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from impactlake.commands.export import FORMATS
from tasks.export.files import load_cell_macros
from tasks.export.spreadsheets import as_text
from tests.support.lakes import command, rows


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def test_parquet_holds_every_table_with_its_types_and_rows(export, given_lake):
    out = export("parquet")
    tables = [name for (name,) in rows(given_lake, "show tables")]
    assert sorted(path.stem for path in out.glob("*.parquet")) == sorted(tables)
    for table in tables:
        exported = duckdb.read_parquet(str(out / f"{table}.parquet"))
        assert exported.fetchall() == rows(given_lake, f"from {table}")
        assert manifest_of(out)["tables"][table]["rows"] == len(exported)
    assert pyarrow.parquet.read_schema(out / "events.parquet").field("start_date").type == pyarrow.date32()


def test_the_manifest_says_what_made_the_release_not_what_the_lake_has_now(export, own_lake):
    edition = hashlib.sha256(own_lake.pcodes.read_bytes()).hexdigest()
    own_lake.pcodes.write_text("a later edition")
    out = export("parquet", "--country", "uga", "--since", "2019-01-31", lake=own_lake)
    manifest = manifest_of(out)
    assert (manifest["schema_version"], manifest["pcodes_sha256"]) == (1, edition)
    assert manifest["model_versions"] == manifest_of(own_lake.current)["model_versions"]
    assert [tuple(manifest["model_versions"]["readers"])] == rows(
        own_lake, "select distinct reader_version from documents"
    )
    assert manifest["filters"] == {"countries": ["UGA"], "hazards": [], "since": "2019-01-31"}
    assert manifest["files"] == {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in out.glob("*.parquet")
    }


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        (["--country", "ken"], ["MDR60003", "MDRKE002"]),
        (["--country", "ETH", "--country", "Uga"], ["MDR60003", "MDRUG001"]),
        (["--country", "KEN", "--hazard", "Flash_Flood"], ["MDRKE002"]),
        # April 2020 may be after the 20th; an event with no start goes by its report.
        (["--since", "2020-04-20"], ["MDRKE002", "MDRVN004"]),
        (["--since", "2020-05-01"], ["MDRVN004"]),
    ],
)
def test_a_filter_keeps_whole_events_in_every_table(export, given_lake, options, codes):
    out = export("parquet", *options)

    def values(table, column):
        return set(pyarrow.parquet.read_table(out / f"{table}.parquet")[column].to_pylist())

    assert values("events", "appeal_code") == values("documents", "appeal_code") == set(codes)
    assert values("impacts", "appeal_code") | values("area_impacts", "appeal_code") <= set(codes)
    for table in ("sentences", "figures", "added_later"):
        assert values(table, "document_id") == values("documents", "document_id")
    assert len(values("hazards", "hazard")) == len(rows(given_lake, "from hazards"))


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [("--country", "UGX", "no country"), ("--hazard", "flod", "flash flood, flood"), ("--since", "soon", "not a date")],
)
def test_an_unknown_value_gets_a_message_and_writes_nothing(given_lake, tmp_path, option, value, message):
    result = command("export", "--lake", given_lake.root, "--format", "csv", "--out", tmp_path / "out", option, value)
    assert (result.exit_code, value in result.stderr, message in result.stderr) == (2, True, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("format_name", FORMATS)
def test_no_match_is_an_empty_export_and_a_warning(given_lake, tmp_path, format_name):
    result = command(
        "export", "--lake", given_lake.root, "--format", format_name, "--out", tmp_path, "--country", "FRA"
    )
    assert (result.exit_code, result.stderr) == (0, "Warning: no event in the lake matches.\n")
    tables = manifest_of(tmp_path)["tables"]
    assert tables.get(format_name, tables.get("events")) == {"rows": 0}


def test_csv_keeps_text_as_text_and_numbers_as_numbers(csv_rows):
    assert [row["name"] for row in csv_rows("csv", table="events")][1::2] == ['\'=HYPERLINK("x")', "–Đà Nẵng’s café 洪"]
    assert {(row["note"], row["number"]) for row in csv_rows("csv", table="added_later")} == {("'-1+1", "-1.5")}
    impact = csv_rows("csv", table="impacts")[0]
    assert (impact["value"], impact["low"]) == ("30", "")
    assert json.loads(csv_rows("csv", table="hazards")[0]["go_names"]) == ["Flood"]


def test_exports_and_queries_guard_the_same_cells():
    with duckdb.connect() as database:
        load_cell_macros(database)

        @given(st.text("=+-@\t\r\n'a 1é\u0301洪", max_size=4))
        def check(text):
            assert database.execute("select text_cell(?)", [text]).fetchall() == [(as_text(text),)]

        check()
