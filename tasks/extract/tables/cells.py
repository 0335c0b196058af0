"""The numbers in a cell, each with the words that the cell itself gives it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tasks.extract.numbers import read_numbers
from tasks.extract.tables.labels import Label, has_table_word, read_label
from tasks.extract.terms import Quantity, Terms, find_terms
from tasks.lexicon import fold, words_of_any_language

# After a colon the number grammar takes 2000 for an amount and not a year.
LEAD = ": "
LONGEST_CELL = 1_500
ITEM_START = re.compile(r"\n(?=[-–•▪*] |[A-ZÀ-Ý]|\d)|;\s|(?<=[a-z]{3})\.\s(?=[A-Z])")
# The second half of "45 (3)", "45 (12%)" or "45 / 3".
SECOND_HALF = re.compile(r"(?<=\d)\s?(?:\(|/\s?)(\d[\d.,%\s]*)\)?$")
DANGLING = re.compile(r"[,(]$|\b(?:and|or|of|et|de|y)$")
PLACE_LEAD = re.compile(r"(?:In|À|A|Au|En|Dans) (?:[a-z]+ ){0,3}([A-ZÀ-Ý][^:\d]{1,40}):")
MOST_WORDS_AFTER = 8


@dataclass(frozen=True, slots=True)
class Amount:
    quantity: Quantity
    start: int
    end: int
    """In the cell's text."""
    label: Label
    place: str | None = None


def is_blank(text: str) -> bool:
    return not text or fold(text).strip("*") in words_of_any_language("tables", "blank")


def amounts_in(text: str, language: str) -> list[Amount]:
    if len(text) > LONGEST_CELL or is_blank(text) or re.search(r"\d[.,]?\n[.,]?\d", text):
        return []  # digits on two lines may be one number or two
    if fold(text) in words_of_any_language("tables", "zero"):
        return [Amount(Quantity(0.0), 0, len(text), Label())]
    amounts: list[Amount] = []
    place = None
    for start, item in _items(text):
        place = lead[1] if (lead := PLACE_LEAD.match(item)) else place
        for amount in _amounts(LEAD + item.replace("\n", " "), language):
            shift = start - len(LEAD)
            amounts.append(replace(amount, start=amount.start + shift, end=amount.end + shift, place=place))
    return amounts


def _items(text: str) -> Iterator[tuple[int, str]]:
    if (half := SECOND_HALF.search(text)) and text.count("/") < 2:  # two slashes make a date
        yield 0, text[: half.start()]
        yield half.start(1), half[1]
        return
    start = 0
    for match in ITEM_START.finditer(text):
        if not DANGLING.search(text, max(match.start() - 4, 0), match.start()):
            yield start, text[start : match.start()]
            start = match.end()
    yield start, text[start:]


def _amounts(item: str, language: str) -> Iterator[Amount]:
    terms = read_numbers(find_terms(item, language), item, language)
    if has_table_word(item, "operation") or any(term.has("response", "negation") for term in terms):
        return  # "kits for 500 affected families"
    numbers = [index for index, term in enumerate(terms) if term.quantity and not term.has("article")]
    previous = None
    for index, limit in zip(numbers, [*numbers[1:], len(terms)], strict=False):
        term = terms[index]
        before = terms.at(terms.skip(index - 1, "qualifier", "currency", step=-1))
        is_first = index == numbers[0]
        label = read_label(_own_words(item, terms, index, limit, is_first), language)
        if previous and (before.has("equivalent", "open", "be") or terms.at(index - 2).has("equivalent")):
            # "600 affected households or 3,000 people"
            is_restated = label.subject and label.subject != previous.subject and not label.effect
            label = replace(label, effect=previous.effect) if is_restated else label
        if previous and not label.subject and label.effect and before.has("and", "comma") and _is_damage(label):
            label = replace(label, subject=previous.subject)  # "33 destroyed houses and 85 damaged"
        is_share = terms.at(index + 1).text == "/" or before.has("out_of") or before.text == "/"
        if term.quantity and not is_share and not terms.at(index + 1).has("per"):
            yield Amount(term.quantity, term.start, term.end, label)
        previous = label


def _is_damage(label: Label) -> bool:
    return label.effect in ("destroyed", "damaged")


def _own_words(item: str, terms: Terms, index: int, limit: int, is_first: bool) -> str:
    """What follows the number in its clause, and what labels it: "Deaths: 4", "loss of crops (20 ha)"."""
    end, has_harm = index + 1, False
    while end < min(limit, index + 1 + MOST_WORDS_AFTER):
        term = terms[end]
        is_next_label = limit < len(terms) and terms[limit - 1].has("colon") and term.text[0].isupper()
        if term.has("comma", "open", "close", "boundary", "part_of") or is_next_label:
            break
        if has_harm and term.has("preposition", "and") and not terms.at(end + 1).has("effect", "subject"):
            break
        has_harm = has_harm or term.has("effect", "casualty")
        end += 1
    start = terms.skip(index - 1, "currency", step=-1) + 1
    if start > 2 and (terms[start - 1].has("colon") or (is_first and terms[start - 1].has("open"))):
        start -= 1
        while start > 1 and not terms[start - 1].has("comma", "boundary", "colon", "number"):
            start -= 1
    before = item[terms[start].start : terms[index].start].strip(" (:")
    if PLACE_LEAD.match(f"{before}:"):
        before = ""
    return f"{before} {item[terms[index].end : terms[end - 1].end]}".strip()
