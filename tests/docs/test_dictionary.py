import tomllib

import pytest

from scripts.make_dictionary import PAGE, dictionary_page, publish_empty
from tasks.lake import Lake
from tasks.sql_files import sql_file, sql_folder
from tests.support.lakes import rows


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("lake"))
    publish_empty(lake)
    return lake


@pytest.fixture(scope="module")
def tables(published):
    return rows(published, sql_file("load/comments.sql"))


def test_every_published_table_and_column_has_a_comment(tables):
    models = {name.partition("_")[2] for name in sql_folder("models") if "_step_" not in name}
    assert {table for table, _, _ in tables} == models | {"runs"}
    lacking = [table for table, about, _ in tables if not about]
    lacking += [f"{table}.{column}" for table, _, columns in tables for column, _, meaning in columns if not meaning]
    assert lacking == [], "describe these in sql/dictionary.toml"


def test_the_dictionary_describes_nothing_that_is_gone(tables):
    dictionary = tomllib.loads(sql_file("dictionary.toml"))
    existing = {(table, column) for table, _, columns in tables for column, _, _ in columns}
    own = {(table, column) for table, entry in dictionary["tables"].items() for column in entry.get("columns", {})}
    assert set(dictionary["tables"]) == {table for table, _ in existing}
    assert own - existing == set()
    assert set(dictionary["columns"]) - {column for _, column in existing - own} == set()


def test_the_page_is_up_to_date(published):
    assert PAGE.read_text(encoding="utf-8") == dictionary_page(published), "run python -m scripts.make_dictionary"
