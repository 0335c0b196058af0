"""Mentions as rows of `figures`, with what the words around each say of its standing."""

from dataclasses import fields

from tasks.extract.arithmetic import with_restated_places, with_umbrellas
from tasks.extract.scope import with_scope_in_report
from tasks.lexicon import phrase_pattern
from tasks.records import Figure, Mention, content_id
from tasks.vocabulary import Origin

NEAR_CHARACTERS = 30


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
        is_increment=_is_increment(mention, is_first=number == 0),
    )


def settled(figures: list[Figure]) -> list[Figure]:
    """With what the other figures of their report show of each."""
    return with_scope_in_report(with_restated_places(with_umbrellas(figures)))


def _is_increment(mention: Mention, is_first: bool) -> bool:
    """ "Two more people died" adds to a toll; "killed 5 and injured another 20" does not."""
    quote, start, end = mention.quote, mention.char_start, mention.char_end
    if phrase_pattern("event", "cumulative").search(quote, start - NEAR_CHARACTERS, start):
        return False
    if phrase_pattern("event", "rise", then=r".{0,40} to ").search(quote, start - 3 * NEAR_CHARACTERS, start):
        return False
    # "The last week of July" is a date.
    if phrase_pattern("event", "period", then="(?! of )").search(quote, start - NEAR_CHARACTERS, end + NEAR_CHARACTERS):
        return True
    phrase = " ".join([*quote[:start].split()[-1:], quote[start:end], *quote[end:].split()[:1]])
    return any(phrase_pattern("event", cue).search(phrase) for cue in ("new", *(["more"] if is_first else [])))
