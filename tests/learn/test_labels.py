from tasks.extract.clues import sentence_clues
from tasks.learn.labelled import LabelledFigure, label_rows
from tasks.learn.real_texts import real_texts
from tasks.learn.written_texts import marked_text
from tests.support.shared import SHARED, needs_shared


def roles(text):
    return [
        (analysis.text[name.start : name.end], role)
        for analysis, own in zip(text.analyses, text.names, strict=True)
        for name, role in zip(analysis.names, own, strict=True)
    ]


def test_a_written_texts_marks_become_its_labels():
    text = marked_text(
        "en 2019-05-03\n"
        "y In [Ban] district, near [Dumba|p], {twelve=12|people dead p *} people died, says Tollen.\n"
        "y {1,200|people dead p *} died in [Sorel], and {hundreds=-|people dead e} in 2004."
    )
    assert [analysis.text for analysis in text.analyses] == [
        "In Ban district, near Dumba, twelve people died, says Tollen.",
        "1,200 died in Sorel, and hundreds in 2004.",
    ]
    assert text.sentences[1].figures == [
        LabelledFigure((0, 5), "people", "dead", 1200, "observed", "part"),
        LabelledFigure((25, 33), "people", "dead", None, "earlier", "total"),
    ]
    assert roles(text) == [("Ban district", "hit"), ("Dumba", "passing"), ("Tollen", "no place"), ("Sorel", "hit")]
    assert text.totals == {"people.dead": 1212}


def test_a_written_texts_country_tells_its_own_from_others():
    def country_clues(header):
        (analysis,) = marked_text(f"{header}\nn It rained in Kenya, in [Turkana|p] and in Uganda.").analyses
        return [clue for clues in sentence_clues(analysis) for clue in clues if "country" in clue]

    assert country_clues("en 2019-05-03 UGA") == ["own country:False", "own country:True"]
    assert country_clues("en 2019-05-03") == ["own country:None"] * 2


@needs_shared
def test_the_labelled_places_of_real_texts_fall_on_names():
    found = [role for text in real_texts(SHARED / "data", "train") if text.names for _, role in roles(text)]
    labelled = sum(len(row["hit"]) for row in label_rows("places"))
    assert found.count("hit") > 0.93 * labelled
