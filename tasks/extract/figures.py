"""Mentions as rows of `figures`."""

from dataclasses import fields

from tasks.lexicon import phrase_pattern
from tasks.records import Figure, Mention, content_id
from tasks.vocabulary import Origin

NEAR_CHARACTERS = 30


def figure_row(
    mention: Mention, document_id: str, origin: Origin, page: int | None, sentence_id: str | None = None, cell: int = 0
) -> Figure:
    """Two cells can have the same quote, so a table's figures are told apart by their number in `cell`."""
    within = sentence_id or content_id(document_id, origin, cell, mention.quote)
    near = mention.quote[max(mention.char_start - NEAR_CHARACTERS, 0) : mention.char_end + NEAR_CHARACTERS]
    return Figure(
        **{field.name: getattr(mention, field.name) for field in fields(Mention)},
        figure_id=content_id(within, mention.char_start, mention.subject, mention.effect),
        document_id=document_id,
        sentence_id=sentence_id,
        origin=origin,
        page=page,
        is_preliminary=bool(phrase_pattern("event", "preliminary").search(mention.quote, 0, mention.char_start)),
        is_increment=bool(phrase_pattern("event", "increment").search(near)),
    )
