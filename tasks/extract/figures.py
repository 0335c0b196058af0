"""Mentions as rows of `figures`, with what the words around each say of its standing."""

from dataclasses import fields

from tasks.extract.arithmetic import with_restated_places, with_shared_places, with_umbrellas
from tasks.extract.increments import NEAR_CHARACTERS, is_increment, with_first_counts
from tasks.extract.scope import with_scope_in_report
from tasks.lexicon import phrase_pattern
from tasks.records import Figure, Mention, content_id
from tasks.vocabulary import Origin


def figure_row(
    mention: Mention,
    document_id: str,
    origin: Origin,
    page: int | None,
    sentence_id: str | None = None,
    number: int = 0,
) -> Figure:
    """`number` counts the figures of its sentence, or of the tables: two cells can have the same quote."""
    within = sentence_id or content_id(document_id, origin, number, mention.quote)
    quote, start, end = mention.quote, mention.char_start, mention.char_end
    return Figure(
        **{field.name: getattr(mention, field.name) for field in fields(Mention)},
        figure_id=content_id(within, start, mention.subject, mention.effect),
        document_id=document_id,
        sentence_id=sentence_id,
        origin=origin,
        page=page,
        is_preliminary=bool(
            phrase_pattern("event", "preliminary").search(phrase_pattern("event", "contrast").split(quote[:start])[-1])
        ),
        is_revision=bool(phrase_pattern("event", "revision").search(quote, 0, end + NEAR_CHARACTERS)),
        is_overall=bool(phrase_pattern("event", "overall").search(quote)),
        is_increment=is_increment(mention, is_first=number == 0),
    )


def settled(figures: list[Figure]) -> list[Figure]:
    """With what the other figures of their report show of each."""
    for step in (with_first_counts, with_umbrellas, with_shared_places, with_restated_places, with_scope_in_report):
        figures = step(figures)
    return figures
