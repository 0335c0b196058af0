"""The places that a report says were hit, and the places that its figures are stated for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tasks.classify.findings import Finding, NameChances
from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.places import Place, find_names
from tasks.lexicon import fold, phrase_pattern, words_of_any_language
from tasks.locate.keys import part_keys, place_key, sound_key
from tasks.records import Figure, NamedPlace, Sentence, Table, content_id

# Less likely names are not kept; sql/models/ asks for more of an area that was hit.
LEAST_PROBABILITY = 0.3


class ReadSentence(NamedTuple):
    sentence: Sentence
    analysis: Analysis
    finding: Finding


def prose_places(read: list[ReadSentence]) -> Iterator[NamedPlace]:
    """Countries, which tell whose harm a sentence counts, and the places that may have been hit."""
    for sentence, analysis, finding in read:
        tells_harm = finding.is_impact or any(mention.status == "observed" for mention in finding.mentions)
        for name, chance in zip(analysis.names, _chances(analysis, finding), strict=True):
            written = analysis.text[name.start : name.end]
            is_likely = chance.hit >= LEAST_PROBABILITY and not _is_ruled_out(analysis, name, tells_harm)
            if is_likely or (tells_harm and country_named(written)):
                yield _record(
                    sentence.document_id,
                    sentence.sentence_id,
                    written,
                    name.kind,
                    is_evident=chance.no_place < 0.5,
                    # A match in the list of areas settles the doubt that the name is a place, up to even odds.
                    probability=min(chance.hit / max(1 - chance.no_place, 0.5), 1),
                )


def _chances(analysis: Analysis, finding: Finding) -> list[NameChances]:
    """The network takes an area that is named like its country for the country, so it goes with its list."""
    named = list(zip(analysis.names, finding.names, strict=True))
    likeliest = {name.list_start: chance for name, chance in sorted(named, key=lambda pair: pair[1].hit)}
    return [
        likeliest[name.list_start] if name.kind and country_named(analysis.text[name.start : name.end]) else chance
        for name, chance in named
    ]


def _is_ruled_out(analysis: Analysis, name: Place, tells_harm: bool) -> bool:
    """Wordings that are too rare in the labels for the network to have learned them."""
    is_denied = not tells_harm and any(term.has("none") for term in analysis.terms[: analysis.term_at(name.start)])
    is_spared = phrase_pattern("places", "spared").match(analysis.text, name.list_end + 1)
    is_seat = name.introduced_at and phrase_pattern("places", "seats", " $").search(
        analysis.text, 0, name.introduced_at
    )
    return bool(is_denied or is_spared or is_seat)


def table_places(document_id: str, tables: list[Table], language: str) -> Iterator[NamedPlace]:
    """`tables` are those that count harm. A row's place was hit, also with no number, unless all are zeros."""
    for table in tables:
        rows = [row for row in table.rows if set(re.findall(r"\d", " ".join(cell.text for cell in row[1:]))) != {"0"}]
        for text in dict.fromkeys(" ".join(cell.text.split()) for row in rows for cell in row):
            text = text.title() if text.isupper() else text
            for name in find_names(text, language):
                yield _record(document_id, None, text[name.start : name.end], name.kind, name.is_evident)


def figure_places(figures: list[tuple[Figure, int | None]], language: str) -> Iterator[NamedPlace]:
    """Each figure comes with the number of its table."""
    placed = [(figure, table) for figure, table in figures if figure.place]
    names = {quote: list(find_names(quote, language)) for quote in {figure.quote for figure, _ in placed}}
    return (_figure_place(figure, table, names[figure.quote]) for figure, table in placed)


def _figure_place(figure: Figure, table: int | None, names: list[Place]) -> NamedPlace:
    written = str(figure.place)
    at = figure.quote.find(written)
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


def _record(
    document_id: str,
    sentence_id: str | None,
    written: str,
    kind: str | None,
    is_evident: bool,
    figure_id: str | None = None,
    table: int | None = None,
    is_nested: bool = False,
    probability: float = 1,
) -> NamedPlace:
    name = re.sub(r"\(.*\)", "", written).strip() or written
    key = place_key(name)
    kind = kind and re.sub(r"ies$", "y", kind).removesuffix("s")
    return NamedPlace(
        place_id=content_id(document_id, sentence_id, figure_id, written, kind),
        document_id=document_id,
        sentence_id=sentence_id,
        figure_id=figure_id,
        written=written,
        kind=kind,
        is_minor_kind=kind in words_of_any_language("places", "minor_kinds"),
        is_major_kind=kind in words_of_any_language("places", "major_kinds"),
        is_below_areas=kind in words_of_any_language("places", "smallest_kinds"),
        key=key,
        sound=sound_key(key),
        part_keys=part_keys(name),
        country=country_named(written),
        is_evident=is_evident,
        table_number=table,
        is_nested=is_nested,
        probability=round(probability, 3),
    )
