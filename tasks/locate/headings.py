"""Descriptions that go place by place: "Ban district:", and then what happened there."""

from collections.abc import Iterator

from tasks.extract.analysis import Analysis
from tasks.lexicon import phrase_pattern

LEAST_HEADINGS = 2


def headed_places(analyses: list[Analysis], paragraph_numbers: list[int]) -> list[str | None]:
    """For each sentence, the place that heads it: up to the end of the paragraph that the heading opens or precedes."""
    headings = list(map(_heading, analyses))
    if len(set(headings) - {None}) < LEAST_HEADINGS:
        return [None] * len(analyses)
    return list(_carried(analyses, headings, paragraph_numbers))


def _carried(analyses: list[Analysis], headings: list[str | None], paragraphs: list[int]) -> Iterator[str | None]:
    place, last_paragraph = None, -1
    for analysis, heading, paragraph in zip(analyses, headings, paragraphs, strict=True):
        if heading:
            place, last_paragraph = heading, paragraph + analysis.text.endswith(":")
        elif phrase_pattern("event", "overall", then=r"[\w ]{0,20}:").match(analysis.text):
            place = None  # "Total impact:" is a heading too
        yield place if paragraph <= last_paragraph else None


def _heading(analysis: Analysis) -> str | None:
    text = analysis.text
    place = next((name for name in analysis.names if name.is_evident), None)
    if (
        not place
        or text[place.end : place.end + 2].strip()[:1] != ":"
        or any(map(str.isalpha, text[: place.list_start]))
    ):
        return None
    return text[place.start : place.end]
