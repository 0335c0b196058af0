"""The command and the lake. A baseline answers, so these need no extra."""

import json
import shutil

import pytest

from tasks.crawl.local_files import local_reports
from tasks.learn.counts.own_examples import read_examples
from tasks.reading import read_report
from tests.support.lakes import command, fill, rows

QUESTION = "How many women were injured?"
RECORDS = {
    "MDRUG001": "On 3 May 2021 floods hit the valley. Twelve women were injured. In 2009, 85 women were injured there.",
    "MDRKE001": "The storm injured 23 people.",
    "MDRCD001": "Les pluies ont fait 9 morts et 2 300 sinistrés dans la ville.",
}
ANSWERS = "select appeal_code, outcome, value, text from answers left join sentences using (sentence_id) order by all"


@pytest.fixture
def reports(tmp_path):
    path = tmp_path / "reports.jsonl"
    path.write_text("\n".join(json.dumps({"appeal_code": code, "text": text}) for code, text in RECORDS.items()))
    return path


@pytest.fixture
def filled(lake, reports):
    fill(lake, list(map(read_report, local_reports([reports]))))
    return lake


def ask(lake, *options, confidence=0):
    return command(
        "ask", QUESTION, "--baseline", "regex", "--min-confidence", confidence, "--lake", lake.root, *options
    )


def test_answers_are_published_and_outlive_the_working_database(lake, reports, prefect):
    assert command("add", reports, "--lake", lake.root, "--workers", 1).exit_code == 0
    assert "Twelve women were injured." in ask(lake).stdout
    expected = [
        ("MDRCD001", "not_read", None, None),
        ("MDRKE001", "not_stated", None, None),
        ("MDRUG001", "answered", 12, "Twelve women were injured."),
    ]
    assert rows(lake, ANSWERS) == expected
    shutil.rmtree(lake.work)
    lake.current.unlink()
    assert command("rebuild", "--lake", lake.root, "--workers", 1).exit_code == 0
    assert rows(lake, ANSWERS) == expected


def test_filters_choose_the_reports_and_the_latest_answer_stands(filled):
    ask(filled, "--country", "uga")
    assert [row[:3] for row in rows(filled, ANSWERS)] == [("MDRUG001", "answered", 12)]
    ask(filled, "--appeal", "MDRUG001", "--appeal", "MDRKE001", confidence=1)
    assert [row[:3] for row in rows(filled, ANSWERS)] == [
        ("MDRKE001", "not_stated", None),
        ("MDRUG001", "unsure", None),
    ]
    assert "no report" in ask(filled, "--country", "PER").stderr


def test_a_run_at_the_same_time_costs_no_answer(filled):
    with filled.locked():
        assert "the next run publishes them" in ask(filled, "--limit", 2).stderr
    fill(filled)
    assert len(rows(filled, ANSWERS)) == 2


def test_without_the_extra_it_says_what_to_install(monkeypatch, reports, tmp_path):
    monkeypatch.setattr("tasks.ask.methods.find_spec", lambda name: None)
    out = ["--out", tmp_path / "out"]
    for arguments in (["ask", QUESTION, reports], ["train-ask", *out], ["experiment", "counts", *out]):
        result = command(*arguments)
        assert result.exit_code == 1 and "pip install '.[ask]'" in result.stderr


@pytest.mark.parametrize("question", ["Who was injured?", "How many people will be injured?", "How many?", "x" * 300])
def test_a_question_that_is_not_for_a_past_count_is_refused(question):
    result = command("ask", question)
    assert result.exit_code == 2 and "the question" in result.stderr


def test_examples_as_a_spreadsheet_saves_them(tmp_path):
    path = tmp_path / "examples.csv"
    path.write_bytes(
        "My examples\r\n\r\nCount;Question;Text\r\n1.200;how many fled;1 200 fled Gaïa\r\n".encode("cp1252")
    )
    assert read_examples(path) == [(("How many fled?", "1 200 fled Gaïa"), 1200)]
    path.write_text("question,text,count\nHow many fled?,Some fled.,some\n")
    assert "line 2: the count 'some'" in command("train-ask", "--examples", path, "--out", tmp_path / "new").stderr
    assert "not empty" in command("train-ask", "--out", tmp_path).stderr
