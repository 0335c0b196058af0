"""A small published lake whose rows are given, so that these tests do not move with the models."""

import csv
import itertools
import shutil

import duckdb
import pytest

from tasks.lake import Lake
from tests.support.lakes import command, fill
from tests.support.reports import reading

PCODES = """Location,Admin Level,P-Code,Name,Parent P-Code
UGA,1,UG2,Eastern,UGA
UGA,2,UG201,Bududa,UG2
UGA,2,UG202,Mbale,UG2
"""
CODES = ("MDRUG001", "MDRKE002", "MDR60003", "MDRVN004", "MDRHT005")
ROWS = """
delete from events; delete from impacts; delete from event_areas; delete from area_impacts;

insert into events (appeal_code, name, iso3, country, hazard, glide, start_date, start_precision, end_date) values
('MDRUG001', 'Uganda: Floods', 'UGA', 'Uganda', 'flood', 'FL-2019-000001-UGA', '2019-06-04', 'day', '2019-06-09'),
('MDRKE002', '=HYPERLINK("x")', 'KEN', 'Kenya', 'flash flood', null, '2020-04-01', 'month', null),
('MDR60003', 'East Africa: Drought', null, null, 'drought', null, '2017-01-01', 'year', null),
('MDRVN004', '–Đà Nẵng’s café 洪', 'VNM', 'Vietnam', 'population movement', null, null, null, null),
('MDRHT005', null, 'HTI', 'Haiti', 'cyclone', null, null, null, null);

insert into impacts (appeal_code, subject, effect, unit, value, coverage) values
('MDRUG001', 'people', 'dead', 'count', 30, 'whole'),
('MDRUG001', 'people', 'missing', 'count', 4, 'whole'),
('MDRUG001', 'people', 'injured', 'count', 7, 'partial'),
('MDRUG001', 'people', 'affected', 'count', 5000, 'whole'),
('MDRUG001', 'people', 'homeless', 'count', 200, 'whole'),
('MDRUG001', 'bridges', 'destroyed', 'count', 2, 'whole'),
('MDRUG001', 'bridges', 'damaged', 'count', 3, 'whole'),
('MDRUG001', 'money', 'damaged', 'USD', 2500000, 'whole'),
('MDRUG001', 'money', 'damaged', 'UGX', 9e9, 'whole'),
('MDRKE002', 'households', 'affected', 'count', 900, 'whole'),
('MDRKE002', 'houses', 'damaged_or_destroyed', 'count', 80, 'whole'),
('MDRKE002', 'people', 'dead', 'count', 0, 'whole'),
('MDR60003', 'people', 'affected', 'count', 1000, 'whole');

insert into event_areas (appeal_code, name, admin_level, pcode, parent_pcode, iso3) values
('MDRUG001', 'Bududa', 2, 'UG201', 'UG2', 'UGA'),
('MDRUG001', 'Mbale', 2, 'UG202', 'UG2', 'UGA'),
('MDRUG001', '@Buwali', null, null, null, null),
('MDR60003', 'Ethiopia', 0, 'ETH', null, 'ETH'),
('MDR60003', 'Kenya', 0, 'KEN', null, 'KEN'),
('MDR60003', 'Turkana', 1, 'KE023', null, 'KEN');

insert into area_impacts by name
select event_areas.* exclude (match, document_id, sentence_id), 'people' as subject, 'count' as unit, effect, value
from (
    values ('Bududa', 'dead', 12), ('@Buwali', 'dead', 5), ('Bududa', 'affected', 6000),
    ('Kenya', 'affected', 600), ('Ethiopia', 'affected', 300)
) as stated (name, effect, value)
inner join event_areas using (name);

create table added_later as select document_id, '-1+1' as note, -1.5::double as number from documents;
"""


@pytest.fixture(scope="session")
def given_lake(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("given") / "lake")
    lake.pcodes.parent.mkdir(parents=True)
    lake.pcodes.write_text(PCODES)
    text = "The floods killed 12 people in Bududa district."
    fill(lake, [reading(text, code, published=None if code == "MDRHT005" else "2021-03-05") for code in CODES])
    lake.published_database.chmod(0o644)
    with duckdb.connect(lake.published_database.resolve()) as database:
        database.execute(ROWS)
    return lake


@pytest.fixture
def own_lake(given_lake, tmp_path):
    """A copy that a test may change."""
    return Lake(shutil.copytree(given_lake.root, tmp_path / "own", symlinks=True))


@pytest.fixture
def export(given_lake, tmp_path):
    """Runs the command into a new folder, and returns that."""
    numbers = itertools.count()

    def run(format_name, *options, lake=given_lake):
        out = tmp_path / f"out {next(numbers)}"
        result = command("export", "--lake", lake.root, "--format", format_name, "--out", out, *options)
        assert result.exit_code == 0, result.output
        return out

    return run


@pytest.fixture
def csv_rows(export):
    def read(format_name, *options, table=None, **keywords):
        path = export(format_name, *options, **keywords) / f"{table or format_name}.csv"
        with path.open(encoding="iso-8859-1" if format_name == "emdat" else "utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter=";" if format_name == "ibf" else ","))

    return read
