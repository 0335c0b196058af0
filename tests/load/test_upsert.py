from dataclasses import replace

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tasks.errors import ImpactlakeError
from tasks.lake import Lake
from tasks.load.database import working_database
from tests.support.lakes import all_rows, fill, rows
from tests.support.reports import reading

READINGS = [
    reading("Twelve people died. Roads were cut.", kind="plan"),
    reading("Roads were cut. The death toll rose to 17.", kind="final"),
    reading("Roads were cut. The fire destroyed 40 houses.", "MDRXB001"),
]


@pytest.fixture(scope="module")
def in_one_batch(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("lake"))
    fill(lake, READINGS)
    return all_rows(lake)


@settings(max_examples=8)
@given(order=st.permutations(READINGS), again=st.lists(st.sampled_from(READINGS), min_size=1, max_size=3))
def test_order_batches_and_repeats_make_no_difference(tmp_path_factory, in_one_batch, order, again):
    lake = Lake(tmp_path_factory.mktemp("lake"))
    fill(lake, order[:1], order[1:], again)
    assert all_rows(lake) == in_one_batch


def test_a_batch_is_stored_whole_or_not_at_all(lake):
    fill(lake, READINGS[:1])
    broken = replace(READINGS[2], figures=[replace(READINGS[2].figures[0], quote=None)])
    with pytest.raises(duckdb.ConstraintException):
        fill(lake, [READINGS[1], broken])
    assert not fill(lake)


def test_a_failed_check_publishes_nothing(lake):
    fill(lake, READINGS[:1])
    with pytest.raises(ImpactlakeError, match="unique_keys"):
        fill(lake, [replace(READINGS[2], figures=READINGS[2].figures * 2)])
    assert rows(lake, "select count(*) from documents") == [(1,)]


def test_a_lake_from_a_newer_release_is_left_alone(lake):
    fill(lake, READINGS)
    with working_database(lake) as database:
        database.execute("insert into migrations values (99, 'from the future')")
    with pytest.raises(ImpactlakeError, match="newer impactlake"):
        fill(lake)


def test_a_lost_working_database_does_not_empty_the_release(lake):
    fill(lake, READINGS)
    lake.working_database.unlink()
    with pytest.raises(ImpactlakeError, match="is missing"):
        fill(lake)
