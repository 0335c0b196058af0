"""IBF, EM-DAT and Montandon: the same events in other people's meanings."""

import json

import duckdb
import jsonschema
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.shared import SHARED, needs_shared


def cells(row, *columns):
    return tuple(row[column] for column in columns)


def items(folder):
    lines = (folder / "montandon.jsonl").read_text(encoding="utf-8").splitlines()
    found = {item["id"].removeprefix("impactlake-"): item for item in map(json.loads, lines)}
    assert len(found) == len(lines)
    return found


def test_ibf_counts_everyone_once_and_keeps_areas_with_no_count(csv_rows):
    found = csv_rows("ibf", "--country", "UGA")
    columns = ("adm1_name", "adm2_pcode", "location", "people_dead", "people_affected", "bridge")
    assert [cells(row, *columns) for row in found] == [
        ("", "", "", "18", "5000", "5"),
        ("Eastern", "UG201", "", "12", "", ""),
        ("Eastern", "UG202", "", "", "", ""),
        ("", "", "'@Buwali", "", "", ""),
    ]
    assert cells(found[0], "disaster_id", "date_event", "end_date_event") == (
        "FL-2019-000001-UGA",
        "2019-06-04",
        "2019-06-09",
    )
    assert "people dead 30, people homeless 200, people injured 7 (partial: a lower bound)" in found[0]["comments"]
    assert [row["comments"] for row in found[1::2]] == [
        "reported: people affected 6000, people dead 12",
        "reported: people dead 5",
    ]


def test_ibf_makes_no_day_of_a_month_and_no_people_of_households(csv_rows):
    [row] = csv_rows("ibf", "--hazard", "flash flood")
    assert cells(row, "disaster_type", "date_event", "start_date_event") == ("flood", "", "2020-04")
    assert cells(row, "people_dead", "people_affected", "household_affected", "house_damaged") == ("0", "", "900", "")


def test_ibf_splits_a_regional_appeal(csv_rows):
    def affected(*options):
        return [
            cells(row, "country", "adm1_pcode", "people_affected")
            for row in csv_rows("ibf", "--hazard", "drought", *options)
        ]

    kenya = [("Kenya", "", "600"), ("Kenya", "KE023", "")]
    assert affected() == [("", "", "100"), ("Ethiopia", "", "300"), *kenya]
    assert affected("--country", "KEN") == kenya


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, 60), st.dictionaries(st.sampled_from(["UG2", "UG201", "UG202", "UG3", "UG301"]), st.integers(0, 30))
)
def test_ibf_rows_always_add_up_to_the_events_total(csv_rows, own_lake, total, by_area):
    with duckdb.connect(own_lake.published_database.resolve()) as database:
        database.execute("delete from area_impacts; update impacts set value = ? where effect = 'dead'", [total])
        for pcode, value in by_area.items():
            database.execute(
                "insert into area_impacts"
                "(appeal_code, subject, effect, unit, iso3, value, pcode, admin_level, parent_pcode)"
                "values ('MDRUG001', 'people', 'dead', 'count', 'UGA', ?, ?, ?, ?)",
                [value, pcode, *((2, pcode[:3]) if pcode[3:] else (1, None))],
            )
    dead = [int(row["people_dead"]) for row in csv_rows("ibf", "--country", "UGA", lake=own_lake) if row["people_dead"]]
    assert (sum(dead), min(dead) >= 0) == (total, True)


def test_emdat_has_emdats_meanings(csv_rows):
    found = {row["Dis No"]: row for row in csv_rows("emdat")}
    columns = ("Start Year", "Start Month", "Start Day", "Total Deaths", "Total Affected", "Total Damages ('000 US$)")
    assert {number: cells(row, *columns) for number, row in found.items()} == {
        "2017-MDR60003-ETH": ("2017", "", "", "", "300", ""),
        "2017-MDR60003-KEN": ("2017", "", "", "", "600", ""),
        "2019-MDRUG001-UGA": ("2019", "6", "4", "34", "5207", "2500.0"),
        "2020-MDRKE002-KEN": ("2020", "4", "", "0", "", ""),
        "2021-MDRVN004-VNM": ("", "", "", "", "", ""),
    }
    assert cells(found["2020-MDRKE002-KEN"], "Disaster Type", "Disaster Subtype") == ("Flood", "Flash flood")
    assert "people injured 7 (partial: a lower bound)" in found["2019-MDRUG001-UGA"]["Notes"]
    assert found["2021-MDRVN004-VNM"]["Event Name"] == "'-Dà Nang's café ?"
    assert min(sum(map(bool, row.values())) for row in found.values()) >= 9


def test_emdat_makes_no_total_of_a_zero_part(csv_rows, own_lake):
    with duckdb.connect(own_lake.published_database.resolve()) as database:
        database.execute("""
            insert into impacts (appeal_code, subject, effect, unit, value)
            values ('MDRVN004', 'people', 'missing', 'count', 0), ('MDRVN004', 'people', 'injured', 'count', 3)
        """)
    [row] = csv_rows("emdat", "--country", "VNM", lake=own_lake)
    assert cells(row, "Total Deaths", "Total Affected") == ("", "3")
    assert "Total Affected is only the injured and homeless" in row["Notes"]


def test_what_a_layout_leaves_out_is_said(export):
    def warnings(format_name):
        return json.loads((export(format_name) / "manifest.json").read_text())["warnings"]

    assert [warning.partition(": ")[2] for warning in warnings("emdat")] == ["MDRHT005", "MDR60003"]
    assert [warning.partition(": ")[2] for warning in warnings("montandon")] == [
        "MDRHT005",
        "bridges_damaged, bridges_destroyed",
    ]


def test_montandon_keeps_meanings_and_uncertainty(export):
    found = {name: item["properties"] for name, item in items(export("montandon")).items()}
    households = found["impact-MDRKE002-households_affected"]
    assert cells(households["monty:impact_detail"], "category", "type", "value") == (
        "households",
        "affected_total",
        900,
    )
    assert cells(households, "datetime", "start_datetime", "end_datetime") == (
        None,
        "2020-04-01T00:00:00Z",
        "2020-04-30T23:59:59Z",
    )
    injured = found["impact-MDRUG001-people_injured"]
    assert cells(injured, "datetime", "impactlake:coverage") == ("2019-06-04T00:00:00Z", "partial")
    assert injured["monty:hazard_codes"] == ["MH0600", "FL", "nat-hyd-flo-flo"]
    assert found["event-MDRVN004"]["impactlake:start_precision"] == "unknown"


def test_montandon_has_a_regional_total_or_its_countries(export):
    def affected(*options):
        found = [item["properties"] for item in items(export("montandon", "--hazard", "drought", *options)).values()]
        return [(item["monty:country_codes"], item["monty:impact_detail"]["value"]) for item in found[1:]]

    assert affected() == [(["ETH", "KEN"], 1000)]
    assert affected("--country", "KEN") == [(["KEN"], 600)]


@needs_shared
def test_montandon_items_fit_the_schema(export, own_lake):
    with duckdb.connect(own_lake.published_database.resolve()) as database:
        database.execute("""
            update documents set url = 'https://example.org/report.pdf' where appeal_code = 'MDRVN004';
            insert into events (appeal_code, hazard, start_date) select hazard, hazard, '2020-01-01' from hazards;
            insert into impacts (appeal_code, subject, effect, unit, value)
            select 'MDRVN004', subject, effect, 'count', 1.5
            from unnest(['people', 'houses', 'health_facilities', 'livestock', 'crops', 'roads', 'schools']) s(subject),
                unnest(['dead', 'sick', 'displaced', 'evacuated', 'isolated', 'destroyed', 'damaged']) e(effect)
        """)
    # Its references all point within it, so nothing is fetched.
    validator = jsonschema.Draft7Validator(json.loads((SHARED / "data/go/monty/schema_v1.3.0.json").read_bytes()))
    found = items(export("montandon", lake=own_lake))
    assert len(found) > 80
    for item in found.values():
        validator.validate(item)
