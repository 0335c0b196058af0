"""The figures of all a report's tables, weighed against each other and the description."""

import re
from collections import defaultdict
from dataclasses import replace

from tasks.extract.tables.labels import LONGEST_LABEL
from tasks.extract.tables.mentions import CONTRADICTED, NO_UNIT, CellMention, TableReader
from tasks.extract.terms import find_terms
from tasks.extract.timing import Timeline
from tasks.lexicon import LANGUAGES
from tasks.records import Mention, Table

SAMPLED_ROWS = 12
Kind = tuple[str, str, str]


def table_mentions(
    tables: list[Table], described: list[Mention], language: str, timeline: Timeline
) -> list[CellMention]:
    """`described` are the figures of the prose."""
    found: list[CellMention] = []
    places = set()
    for number, table in enumerate(tables):
        reader = TableReader(table, _language(table, language), timeline)
        in_table = _with_one_total(list(reader.mentions()))
        if in_table and reader.place:
            places.add(reader.place)
        found += [replace(cell, table=number) for cell in in_table]
    found = _with_units(found)
    largest = _largest([cell.mention for cell in found])
    largest_described = _largest(described)

    def is_part(mention: Mention) -> bool:
        value = mention.value or 0
        is_local = bool(mention.place) and (len(places) > 1 or value < largest_described[_kind(mention)])
        return is_local or (mention.status == "observed" and value < largest[_kind(mention)])

    return [replace(c, mention=replace(c.mention, scope="part")) if is_part(c.mention) else c for c in found]


def _language(table: Table, report_language: str) -> str:
    """Headers have no function words to tell it by, and a table may be pasted in from another language."""
    cells = {cell.text[:LONGEST_LABEL] for row in table.rows[:SAMPLED_ROWS] for cell in row}
    text = " ; ".join(sorted(text for text in cells if re.search(r"[^\W\d]{3}", text)))

    def known(language: str) -> tuple[int, bool]:
        terms = find_terms(text, language)
        return sum(term.has("subject", "effect", "casualty") for term in terms), language == report_language

    return max(LANGUAGES, key=known)


def _kind(mention: Mention) -> Kind:
    return mention.subject, mention.effect, mention.unit


def _largest(mentions: list[Mention]) -> defaultdict[Kind, float]:
    largest: defaultdict[Kind, float] = defaultdict(float)
    for mention in mentions:
        if mention.status == "observed" and mention.confidence > CONTRADICTED:
            largest[_kind(mention)] = max(largest[_kind(mention)], mention.value or 0)
    return largest


def _with_one_total(found: list[CellMention]) -> list[CellMention]:
    """Churches and mosques are both buildings: where rows give several numbers for one thing, none is the whole."""

    def key(mention: Mention) -> tuple[object, ...]:
        return *_kind(mention), mention.subgroup, mention.status, mention.as_of

    values: defaultdict[tuple[object, ...], set[float | None]] = defaultdict(set)
    for cell in found:
        if cell.mention.scope == "total":
            values[key(cell.mention)].add(cell.mention.value)
    return [
        cell
        if cell.is_called_total or len(values[key(cell.mention)]) < 2
        else replace(cell, mention=replace(cell.mention, scope="part"))
        for cell in found
    ]


def _with_units(found: list[CellMention]) -> list[CellMention]:
    """An area without a unit takes the one that the report's tables use for the subject, or is left out."""
    units: defaultdict[str, set[str]] = defaultdict(set)
    for cell in found:
        units[cell.mention.subject] |= {cell.mention.unit} - {NO_UNIT, "count", "tonne"}
    return [
        replace(cell, mention=replace(cell.mention, unit=cell.mention.unit or min(units[cell.mention.subject])))
        for cell in found
        if cell.mention.unit or len(units[cell.mention.subject]) == 1
    ]
