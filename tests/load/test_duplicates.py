import pytest

from tests.support.lakes import fill, rows
from tests.support.reports import reading

SENTENCE = "In Northtown, 1,200 houses have been flooded near the centre."
COPIES = "select count(duplicate_of) from sentences"


def test_a_repeated_sentence_points_to_the_oldest_copy_whatever_came_first(lake):
    plan = reading(SENTENCE, kind="plan", published="2019-04-19")
    update = reading(SENTENCE, kind="update", published="2019-06-01")
    final = reading(SENTENCE, kind="final", published="2019-11-04")
    fill(lake, [final], [update], [plan])
    oldest = plan.sentences[0].sentence_id
    assert rows(lake, "select duplicate_of from sentences join documents using (document_id) order by published") == [
        (None,),
        (oldest,),
        (oldest,),
    ]


@pytest.mark.parametrize(
    ("later", "copies"),
    [
        ("In NORTHTOWN 1200 houses were flooded near the center", 1),
        (SENTENCE.replace("1,200", "1,300"), 0),
        (SENTENCE.replace("1,200", "12.00"), 0),
        (SENTENCE.replace("Northtown", "Southtown"), 0),
        (SENTENCE.replace("have been", "have not been"), 0),
    ],
)
def test_spelling_makes_no_difference_but_a_number_a_place_or_a_not_does(lake, later, copies):
    fill(lake, [reading(SENTENCE, kind="plan"), reading(later, kind="final")])
    assert rows(lake, COPIES) == [(copies,)]


def test_equal_sentences_of_two_operations_are_different(lake):
    fill(lake, [reading(SENTENCE, "MDRXA001"), reading(SENTENCE, "MDRXA002")])
    assert rows(lake, COPIES) == [(0,)]
