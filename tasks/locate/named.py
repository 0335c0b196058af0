"""The places that a report says were hit, and the places that its figures are stated for."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tasks.classify.findings import Finding
from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.places import CUE_CHARACTERS, Place, find_names, is_reference_point
from tasks.extract.timing import is_background
from tasks.hazards import hazards_in
from tasks.lexicon import fold, phrase_pattern, words_of_any_language
from tasks.locate.keys import place_key, sound_key
from tasks.records import Figure, NamedPlace, Sentence, Table, content_id

LONG_LIST = 3
CLAUSE_CHARACTERS = 600
# A weather station's reading.
GAUGE = re.compile(r"[ (:]+[\d.,]+ ?(?:mm|km/h|°)")


class ReadSentence(NamedTuple):
    sentence: Sentence
    analysis: Analysis
    finding: Finding


def prose_places(read: list[ReadSentence]) -> Iterator[NamedPlace]:
    common_words = {word for _, analysis, _ in read for word in re.findall(r"\b[a-z]{3,}", analysis.text)}
    tells_harm = False
    for sentence, analysis, finding in read:
        names = list(find_names(analysis.text, analysis.language))
        # A bare list goes on from the sentence that opens it.
        is_list = sum(name.end - name.start for name in names) > len(analysis.text) / 2
        tells_harm = (tells_harm and is_list) or _tells_harm(analysis, finding)
        listed = Counter(name.list_start for name in names)
        list_ends = {name.list_start: name.end for name in names}
        for name in names:
            # A description lists places because they were hit, unless it says otherwise.
            in_long_list = listed[name.list_start] >= LONG_LIST
            is_hit = tells_harm or (in_long_list and _is_neutral(analysis, finding)) or _is_struck(analysis, name)
            if is_hit and not _is_in_passing(analysis, name, list_ends[name.list_start]):
                name = name._replace(is_evident=in_long_list or _is_evident(analysis.text, name, common_words))
                yield _named(sentence.document_id, sentence.sentence_id, analysis.text, name)


def table_places(document_id: str, tables: list[Table], language: str) -> Iterator[NamedPlace]:
    """`tables` are those that count harm. A row's place was hit, also with no number, unless all are zeros."""
    for table in tables:
        rows = [row for row in table.rows if set(re.findall(r"\d", " ".join(cell.text for cell in row[1:]))) != {"0"}]
        for text in dict.fromkeys(" ".join(cell.text.split()) for row in rows for cell in row):
            text = text.title() if text.isupper() else text
            yield from (_named(document_id, None, text, name) for name in find_names(text, language))


def figure_place(figure: Figure, table: int | None, language: str) -> NamedPlace:
    """`table` numbers the figure's table."""
    written = str(figure.place)
    at = figure.quote.find(written)
    names = list(find_names(figure.quote, language))
    name = next((name for name in names if name.start == at), None)
    first_place = next((name.end for name in names if name.is_evident), len(figure.quote))
    own_kinds = [word for word in map(fold, written.split()) if word in words_of_any_language("places", "kinds")]
    return _record(
        figure.document_id,
        figure.sentence_id,
        written,
        name.kind if name else next(iter(own_kinds), None),
        is_evident=True,
        figure_id=figure.figure_id,
        # A caption's place is no row of its table.
        table=table if at >= 0 else None,
        is_nested=bool(phrase_pattern("grammar", "part_of").search(figure.quote, first_place, figure.char_start)),
    )


def _is_evident(text: str, name: Place, common_words: set[str]) -> bool:
    """A word that the report also writes in lower case is more likely part of a title."""
    written = text[name.start : name.end]
    if not name.kind and (common_words.issuperset(written.lower().split()) or written.endswith(("'s", "’s"))):
        return False
    return name.is_evident or _follows_victim_verb(text, name)


def _follows_victim_verb(text: str, name: Place) -> bool:
    pattern = phrase_pattern("places", "victim_verbs", " $")
    return bool(pattern.search(text, name.list_start - CUE_CHARACTERS, name.list_start))


def _is_struck(analysis: Analysis, name: Place) -> bool:
    """The first place of "Floods hit Ban, while Sud is at risk"."""
    if not _follows_victim_verb(analysis.text, name) or _is_of_another_disaster(analysis):
        return False
    forecast = next((term for term in analysis.terms if term.has("forecast")), None)
    return forecast is not None and forecast.start > name.end


def _is_of_another_disaster(analysis: Analysis) -> bool:
    terms = analysis.terms
    return is_background(terms, analysis.timeline) or any(term.has("earlier", "elsewhere") for term in terms)


def _tells_harm(analysis: Analysis, finding: Finding) -> bool:
    """Whether the sentence tells of this disaster, so that the places in it were hit."""
    statuses = {mention.status for mention in finding.mentions}
    terms = analysis.terms
    if terms.at(0).has("none", "nobody") and not finding.is_impact:  # "No damage was reported in Ban"
        return False
    if statuses:
        return "observed" in statuses
    if _is_of_another_disaster(analysis):
        return False
    if finding.is_impact or any(term.has("forecast") for term in terms):
        return finding.is_impact
    names_harm = any(term.has("effect", "casualty") for term in terms)
    return (
        names_harm or any(hazards_in(analysis.text)) or bool(phrase_pattern("event", "weather").search(analysis.text))
    )


def _is_neutral(analysis: Analysis, finding: Finding) -> bool:
    is_aside = any(term.has("forecast", "response") for term in analysis.terms)
    return not (finding.mentions or is_aside or _is_of_another_disaster(analysis))


def _is_in_passing(analysis: Analysis, name: Place, list_end: int) -> bool:
    before = analysis.text[: name.list_start]
    if is_reference_point(analysis.text, name) or phrase_pattern("places", "spared").match(analysis.text, list_end + 1):
        return True
    if phrase_pattern("places", "not_areas").match(analysis.text, name.end + 1) or GAUGE.match(analysis.text, name.end):
        return True
    # The last word before it on harm, forecast or aid says why it is named.
    cues = [
        (m.end(), cue)
        for cue in ("harmed", "unharmed")
        for m in phrase_pattern("places", cue).finditer(before[-CLAUSE_CHARACTERS:])
    ]
    return bool(cues) and max(cues)[1] == "unharmed"


def _named(document_id: str, sentence_id: str | None, text: str, name: Place) -> NamedPlace:
    return _record(document_id, sentence_id, text[name.start : name.end], name.kind, is_evident=name.is_evident)


def _record(
    document_id: str,
    sentence_id: str | None,
    written: str,
    kind: str | None,
    is_evident: bool,
    figure_id: str | None = None,
    table: int | None = None,
    is_nested: bool = False,
) -> NamedPlace:
    key = place_key(re.sub(r"\(.*\)", "", written).strip() or written)
    kind = kind and re.sub(r"ies$", "y", kind).removesuffix("s")
    return NamedPlace(
        place_id=content_id(document_id, sentence_id, figure_id, written, kind),
        document_id=document_id,
        sentence_id=sentence_id,
        figure_id=figure_id,
        written=written,
        kind=kind,
        is_minor_kind=kind in words_of_any_language("places", "minor_kinds"),
        is_below_areas=kind in words_of_any_language("places", "smallest_kinds"),
        key=key,
        sound=sound_key(key),
        country=country_named(written),
        is_evident=is_evident,
        table_number=table,
        is_nested=is_nested,
    )
