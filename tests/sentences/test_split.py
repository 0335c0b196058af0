from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasks.limits import MAX_SENTENCE_CHARACTERS
from tasks.sentences.split import split_sentences
from tests.support.reports import reading


def sentences(text):
    return [sentence.text for sentence in reading(text).sentences]


@pytest.mark.parametrize(
    "expected",
    [
        ["The river rose by approx. 3 metres.", "Roads were cut."],
        ["Decree No. 3 declared an emergency.", "It lasts a month."],
        ["Some 1.5 million people live there.", "2,000 of them fled."],
        ["Dr. Example visited St. Anne on 3 Jan. 2020.", "Nothing was left."],
        ["Aid came from the U.N. Country Team.", "It was not enough."],
        ["Aid came from the U.N.", "The roads were open."],
        ['They said "all is lost."', "Then they left."],
        ["Is the dam safe?", "Nobody knows."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("markers", [("•", "•"), ("-", "-"), ("1.", "2."), ("(1)", "(2)")])
def test_list_items_are_sentences_without_their_markers(markers):
    text = "The toll so far:\n{} 12 people dead\n{} 40 houses destroyed".format(*markers)
    assert sentences(text) == ["The toll so far:", "12 people dead", "40 houses destroyed"]


def test_wrapped_lines_are_joined():
    assert sentences("The floods destroyed more than\r\n40 houses in the\r\nvalley.") == [
        "The floods destroyed more than 40 houses in the valley."
    ]


def test_an_endless_sentence_is_cut():
    assert max(map(len, sentences("and 5 people died, " * 1000))) <= MAX_SENTENCE_CHARACTERS


@given(st.lists(st.sampled_from(["Rain", "fell", "12", "No.", ".", "?", "•", "(", ")", '"', "U.N.", "1.5", " "])))
def test_sentences_are_in_order_and_lose_no_word(pieces):
    text = " ".join(" ".join(pieces).split())
    spans = list(split_sentences(text))
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert sum(text[start:end].count("fell") for start, end in spans) == text.count("fell")


def test_an_endless_run_with_no_space_is_left_out():
    text = f"Floods came {'(' * 50_000}123 people died."
    assert [text[start:end] for start, end in split_sentences(text)] == ["Floods came", "people died."]
