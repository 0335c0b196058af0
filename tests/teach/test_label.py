import json
import sys
from pathlib import Path

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasks.classify.findings import find
from tasks.learn.teach.answers import read_answers
from tasks.learn.teach.questions import analysis_of
from tasks.learn.teach.sampling import is_near_duplicate, unlike_each_other
from tests.support.lakes import fill, rows
from tests.support.reports import reading
from tests.support.teaching import TRUTH, csv_rows, label, teach

FIRST, SECOND, THIRD, FOURTH = list(TRUTH)[:8:2]


def saved(lake):
    return {(answer.labeller, answer.question.text): answer.impact for answer in read_answers(lake)}


def batch(lake, *arguments):
    sheet = lake.root.with_name("batch.csv")
    sheet.unlink(missing_ok=True)
    assert label(lake, "--export", sheet, *arguments).exit_code == 0
    return [row["text"] for row in csv_rows(sheet)] if sheet.exists() else []


def test_in_a_terminal_each_key_is_saved_at_once_and_can_be_undone(source_lake):
    first, second, third = batch(source_lake, "--batch", 3)
    program = str(Path(sys.executable).with_name("impactlake"))
    arguments = ["label", "--lake", str(source_lake.root), "--labeller", "Ana", "--batch", "3"]
    with pexpect.spawn(program, arguments, encoding="utf-8", timeout=120, dimensions=(40, 100)) as terminal:

        def press(key, then):
            terminal.waitnoecho()
            terminal.send(key)
            terminal.expect_exact(then)

        terminal.expect_exact("Judge the sentence alone")
        terminal.expect_exact(first)
        press("u", "nothing to undo")
        press("Y", second)
        assert saved(source_lake) == {("ana", first): True}
        press("u", first)
        assert saved(source_lake) == {}
        press("n", second)
        press("?", "Judge the sentence alone")
        press("s", third)
        press("y", "That was the batch")
        press("u", third)
        press("\x03", "Saved 1 answer as ana")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    assert saved(source_lake) == {("ana", first): False, ("ana", second): None}
    assert batch(source_lake, "--labeller", "ana")[0] == third


def test_each_sampling_has_its_order_and_no_batch_has_near_duplicates(source_lake):
    probability = dict(rows(source_lake, "select text, probability from sentences"))
    uncertain, relevant, drawn = (
        batch(source_lake, "--sampling", way) for way in ("uncertainty", "relevance", "random")
    )
    doubts = [abs(probability[text] - 0.5) for text in uncertain]
    assert doubts == sorted(doubts)
    assert doubts[0] == min(abs(value - 0.5) for value in probability.values())
    assert probability[relevant[0]] == max(probability.values())
    assert drawn not in (uncertain, relevant)
    for texts in (uncertain, relevant, drawn):
        assert [sum(word in text for text in texts) for word in ("killed", "meeting", "forecast")] == [1, 1, 1]


@given(st.lists(st.frozensets(st.sampled_from("abcdef"))), st.integers(1, 10))
def test_a_batch_passes_over_near_duplicates_and_nothing_else(wordings, size):
    chosen = unlike_each_other(range(len(wordings)), size, wordings.__getitem__)
    assert len(chosen) <= size
    for index in range(chosen[-1] + 1 if len(chosen) == size else len(wordings)):
        has_a_twin = any(is_near_duplicate(wordings[index], wordings[other]) for other in chosen if other < index)
        assert (index in chosen) != has_a_twin


def test_a_search_finds_a_sentence_again_and_the_last_answer_counts(source_lake):
    teach(source_lake, {FIRST: False})
    assert FIRST not in batch(source_lake, "--labeller", "ana")
    assert batch(source_lake, "--labeller", "ana", "--search", "SOREL went  slack on mon") == [FIRST]
    assert "changed: 1" in teach(source_lake, {FIRST: True}).stdout
    assert saved(source_lake) == {("ana", FIRST): True}
    assert all("Tarvo" in text for text in batch(source_lake, "--appeal", "mdrxa002") or [""])


def test_a_label_keeps_all_that_the_classifier_saw(lake):
    text = "In 2009 a cyclone struck the coast. It destroyed 40 houses. On 3 May 2021 the river cut the road."
    fill(lake, [reading(text, published="2021-05-09")])
    probability = dict(rows(lake, "select text, probability from sentences"))
    teach(lake, dict.fromkeys(probability, True))
    questions = [answer.question for answer in read_answers(lake)]
    again = find([analysis_of(question) for question in questions])
    assert [finding.probability for finding in again] == pytest.approx(
        [probability[q.text] for q in questions], abs=2e-4
    )


def test_a_sheet_comes_back_as_a_spreadsheet_saves_it(lake, tmp_path):
    texts = ["=2+5 families lost their homes in Pérou.", 'The "old" bridge fell; nobody was hurt.', "It rained."]
    fill(lake, [reading(text, f"MDRXA00{number}") for number, text in enumerate(texts)])
    assert sorted(batch(lake)) == sorted([f"'{texts[0]}", *texts[1:]])
    sheet = tmp_path / "back.csv"
    lines = [
        "Lot 1",
        "Text;IMPACT ;Labeller",
        f"'{texts[0]};VRAI;Zoé",
        "",
        '"The ""old"" bridge fell; nobody was hurt.";Sí;',
    ]
    sheet.write_bytes("\r\n".join([*lines, f"{texts[2]};;"]).encode("windows-1252"))
    assert "Saved 2 answers (rows left blank: 1)" in label(lake, "--import", sheet, "--labeller", "ben").stdout
    assert saved(lake) == {("zoé", texts[0]): True, ("ben", texts[1]): True}
    assert "name a new file" in label(lake, "--export", sheet).stderr


def test_letters_that_a_plain_csv_loses_do_not_lose_the_sentence(lake, tmp_path):
    text, sheet = "Floods destroyed 40 houses in Győr and Łódź.", tmp_path / "batch.csv"
    fill(lake, [reading(text)])
    batch(lake)
    sheet.write_bytes(sheet.read_text("utf-8-sig").replace("\n,", "\nyes,").encode("windows-1252", "replace"))
    label(lake, "--import", sheet, "--labeller", "ben")
    assert saved(lake) == {("ben", text): True}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["impact,text", f"yes,{FIRST}", f"perhaps,{THIRD}"], "line 3: 'impact' is 'perhaps', not yes or no"),
        (["impact,text", f"yes,{FIRST}", f"no,{FIRST}"], "line 3: line 2 has the same sentence"),
        (["impact,text", f"yes,{FIRST}", f"yes,{SECOND}"], "line 3: it has more cells than the header"),
        (["impact,text", f"yes,{FIRST}", "no,Nobody wrote this."], "line 3: the lake has no such sentence"),
        (["impact,text", f",{FIRST}"], "has no answers"),
        (["verdict,text", f"yes,{FIRST}"], "no header with the column impact"),
    ],
)
def test_a_wrong_sheet_is_refused_whole(source_lake, tmp_path, lines, message):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("\n".join(lines))
    result = label(source_lake, "--import", sheet, "--labeller", "ana")
    assert (result.exit_code, saved(source_lake)) == (1, {})
    assert message in result.stderr


def test_several_labellers_give_a_majority_kappa_and_disputes(source_lake, tmp_path):
    teach(source_lake, {FIRST: True, SECOND: True, THIRD: False, FOURTH: False}, "ana")
    teach(source_lake, {FIRST: True, SECOND: False, THIRD: False, FOURTH: False}, "ben")
    teach(source_lake, {FIRST: False}, "cem")
    lines = [" ".join(line.split()) for line in label(source_lake, "--summary").stdout.splitlines()]
    assert lines[0] == "3 majority labels, 1 of them impact; 1 tie left out."
    assert {"ana and ben 4 3 0.50", f"ana, ben cem yes {FIRST}", f"ana ben tie {SECOND}"} <= set(lines)
    assert set(batch(source_lake, "--among", "disputed", "--labeller", "ana")) == {FIRST, SECOND}
    assert set(batch(source_lake, "--among", "labelled", "--labeller", "cem")) == {SECOND, THIRD, FOURTH}
    assert not {FIRST, SECOND, THIRD, FOURTH} & set(batch(source_lake, "--among", "unlabelled"))
    label(source_lake, "--majority", tmp_path / "majority.jsonl")
    records = map(json.loads, (tmp_path / "majority.jsonl").read_text().splitlines())
    assert {record["text"]: record["impact"] for record in records} == {FIRST: True, THIRD: False, FOURTH: False}


def test_kappa_is_undefined_for_labellers_who_only_said_yes(source_lake):
    for labeller in ("ana", "ben"):
        teach(source_lake, {FIRST: True}, labeller)
    assert "undefined" in label(source_lake, "--summary").stdout


def test_without_a_terminal_or_with_a_damaged_file_it_says_so(source_lake):
    assert "needs a terminal" in label(source_lake).stderr
    teach(source_lake, {FIRST: True})
    source_lake.labels.write_text(source_lake.labels.read_text() + '{"text": "cut')
    assert "labels.jsonl, line 2: it is not valid JSON" in label(source_lake, "--summary").stderr
