"""The hazard, and the storm's name."""

from collections import Counter

from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.places import is_name_word
from tasks.extract.timing import is_background
from tasks.hazards import hazards_in
from tasks.lexicon import phrase_pattern, words_of_any_language

OPENING_SENTENCES = 5
NAME_AFTER = r"""(?:,? (?:named|called))? ["“‘'«(]? ?([^\W\d_]{3,})"""
# A hazard that brings others with it is the event, however often the others are named.
CAUSES = ("cyclone", "volcanic eruption", "earthquake")


def hazard_and_storm(title: str | None, analyses: list[Analysis]) -> tuple[str | None, str | None]:
    recalled = phrase_pattern("event", "recalled", r"[^,]*")
    sentences = [recalled.sub("", analysis.text) for analysis in analyses if not _is_context(analysis)]
    hazard = _hazard(title, sentences)
    return hazard, _storm_name(title, sentences, hazard)


def _is_context(analysis: Analysis) -> bool:
    return is_background(analysis.terms, analysis.timeline) or bool(
        phrase_pattern("event", "habitual").search(analysis.text)
    )


def _hazard(title: str | None, sentences: list[str]) -> str | None:
    if named := next(hazards_in(title or ""), None):
        return named
    opening = [hazard for sentence in sentences[:OPENING_SENTENCES] for hazard in hazards_in(sentence)]
    votes = Counter(opening or hazards_in(" ".join(sentences)))
    return next((hazard for hazard in opening if hazard in CAUSES), max(votes, key=votes.__getitem__, default=None))


def _storm_name(title: str | None, sentences: list[str], hazard: str | None) -> str | None:
    """The title's, or else the one named most: reports also recall earlier storms."""
    # A flood is a storm's only if its description opens with that.
    told = sentences if hazard in ("cyclone", "storm") else sentences[:2]
    for text in (title or "", " ".join(told)):
        names: Counter[str] = Counter(
            word.capitalize()
            for word in phrase_pattern("event", "storm_kinds", NAME_AFTER).findall(text)
            if word[0].isupper() and is_name_word(word.capitalize(), "en") and not country_named(word)
        )
        if wanted := [name for name in names if name.lower() not in words_of_any_language("event", "not_storm_names")]:
            return max(wanted, key=names.__getitem__)
    return None
