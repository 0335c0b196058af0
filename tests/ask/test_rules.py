"""All that needs no PyTorch: questions, likely sentences, the baselines and the measures."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasks.ask.answerer import Guess, Query
from tasks.ask.asking import AskedReport, AskedSentence, answer_reports, likely_only
from tasks.ask.digits import in_digits
from tasks.ask.likely import Passage
from tasks.ask.methods import open_answerer
from tasks.ask.models.calibration import Choices, fit_quantiles, fit_temperature
from tasks.ask.questions import parse_question
from tasks.learn.counts.examples import DEATHS, INJURIES
from tasks.learn.counts.extractor import Extractor
from tasks.learn.counts.measures import accuracy, digit_f1, expected_reliability, quantile_reliability
from tasks.learn.counts.wad import wad_examples
from tasks.learn.scores import Prediction
from tests.support.shared import SHARED, needs_shared

WOMEN = "How many women were injured?"


@pytest.mark.parametrize(
    ("question", "text", "is_likely"),
    [
        (WOMEN, "A woman was wounded by a falling tile.", True),
        ("HOW MANY WOMEN WERE INJURED", "Of the 40 hurt, 12 were women.", True),
        (WOMEN, "The storm injured 23 people.", False),
        (WOMEN, "Hundreds of women were injured.", False),
        (WOMEN, "Twelve women were evacuated.", False),
        ("How many people were displaced?", "Some 500 families were displaced in 3 districts.", False),
        ("How many people were abducted or kidnapped?", "They kidnapped 9 blacksmiths.", True),
        ("How many volunteers were rescued in the floods?", "A boat came to rescue four volunteers.", True),
        ("How many people died in Kasese?", "In Mbale 4 people were killed.", False),
        ("How many deaths were reported?", "No casualties were reported.", True),
        ("How many fishing nets were lost?", "The surge destroyed 300 fishing nets.", True),
    ],
)
def test_which_sentences_are_read(question, text, is_likely):
    assert Passage(text).is_likely(parse_question(question)) == is_likely


def test_a_count_must_be_stated_or_be_a_sum():
    passage = Passage("A girl, her mother and four miners were killed, and 30 houses fell.")
    assert [count for count in range(40) if passage.bears_out(parse_question(DEATHS), count)] == [1, 2, 4, 5, 6]


@given(st.integers(2, 10**9))
def test_a_grouped_number_becomes_plain_digits(number):
    assert in_digits(f"Floods displaced {number:,} people.") == f"Floods displaced {number} people."


def test_spelled_numbers_become_digits_and_vague_ones_stay():
    assert in_digits("Twenty-three died, a boy and dozens fled, 1.2 million lost power.") == (
        "23 died, a boy and dozens fled, 1200000 lost power."
    )


@pytest.mark.parametrize("method", ["regex", "dependency", "predicates", "extractor"])
def test_each_baseline_reads_both_voices(method, request):
    if method in ("dependency", "predicates"):
        request.getfixturevalue("pipeline")
    answerer = Extractor() if method == "extractor" else open_answerer(method, "")
    truths = {
        Query(DEATHS, "Twenty-three people were killed by the flood."): 23,
        Query(INJURIES, "The blast injured 1,200 workers."): 1200,
        Query(INJURIES, "A 42-year-old journalist was injured."): 1,
        Query(INJURIES, "The flood killed 5 people."): 0,
    }
    assert [answerer.guess(raw).value for raw in answerer.score(list(truths))] == list(truths.values())


def test_the_largest_count_of_this_disaster_is_the_answer_or_else_none_is():
    regex, question = open_answerer("regex", ""), parse_question(DEATHS)
    sentences = [
        AskedSentence("At first 3 people were killed."),
        AskedSentence("The flood has now killed 8 people.", page=2),
        AskedSentence("An earlier flood killed 85 people.", other_values=[85]),
    ]
    reports = [likely_only(question, AskedReport("id", "name", sentences))]
    [answer] = answer_reports(question, reports, regex, 0.7)
    assert (answer.outcome, answer.value, answer.page) == ("answered", 8, 2)

    # The active pattern is right once in two, and the passive one always.
    regex.calibrate(list(regex.score([Query(DEATHS, sentences[n].text) for n in (0, 0, 0, 1, 1)])), [3, 3, 3, 8, 9])
    [answer] = answer_reports(question, reports, regex, 0.7)
    assert (answer.outcome, answer.value, answer.confidence, answer.quote) == ("unsure", None, 0.5, sentences[1].text)


def test_the_measures_of_accuracy():
    assert (digit_f1(120, 12), digit_f1(7, 7), digit_f1(1, 0)) == (0.8, 1, 0)
    scores = accuracy([Guess(value, value, value, 1) for value in (0, 5, 9, 200)], [0, 5, 4, 20])
    assert (scores.exact_match, scores.bin_accuracy, scores.confusion[3]) == (0.5, 0.75, [0, 0, 0, 0, 1])


def test_the_measures_of_calibration():
    assert expected_reliability([Prediction(0.9, True), Prediction(0.9, False)]).error == pytest.approx(0.4)
    assert quantile_reliability([(step + 0.5) / 100 for step in range(100)]).error == pytest.approx(0)
    assert quantile_reliability([0.01] * 5).error == pytest.approx(0.45)


def test_calibration_brings_confidence_to_the_share_that_is_right():
    too_sure = Choices([5, 6], [4, 0])
    assert too_sure.best(fit_temperature([too_sure] * 4, [5, 5, 5, 7])) == (5, pytest.approx(0.75, abs=0.001))
    assert fit_quantiles([(step / 100) ** 2 for step in range(1, 101)])[25] == pytest.approx(0.5)


@needs_shared
def test_the_split_of_wad_is_fixed_and_shares_no_text():
    parts = wad_examples(SHARED / "data")
    assert {split: len(part) for split, part in parts.items()} == {"test": 847, "tune": 490, "train": 2089}
    texts = [{example.query.passage for example in part} for part in parts.values()]
    assert len(set.union(*texts)) == sum(map(len, texts))
