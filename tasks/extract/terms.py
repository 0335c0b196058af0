"""Cut a sentence into terms: the longest phrases that the word lists know, and single words between."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from tasks.dates import find_dates
from tasks.lexicon import entries, fold, word_lists
from tasks.vocabulary import Qualifier

# A "?" between groups of digits is a no-break space that was lost in copying.
TOKEN = re.compile(r"\d+(?:[.,'’]\d+|[?\ufffd]\d{3})*|\b[dlsDLS]['’]|[^\W\d_]+(?:['’]s\b)?|\S")
PUNCTUATION = {",": "comma", "(": "open", "[": "open", ")": "close", "]": "close", ":": "colon", "-": "hyphen"}
# A section of the word lists, the tags that it gives, and the field of Meaning that its keys fill.
SECTIONS = (
    ("subjects", {"subject"}, "subject"),
    ("subgroups", {"subject", "subgroup"}, "subject"),
    ("casualties", {"casualty"}, "effect"),
    ("verbs", {"effect", "verb"}, "effect"),
    ("states", {"effect"}, "effect"),
    ("units", {"unit"}, "unit"),
    ("currencies", {"currency"}, "unit"),
    ("qualifiers", {"qualifier"}, "qualifier"),
)


@dataclass(frozen=True, slots=True)
class Meaning:
    tags: frozenset[str] = frozenset()
    subject: str | None = None
    effect: str | None = None
    unit: str | None = None
    qualifier: Qualifier | None = None
    amount: str | None = None


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float | None
    qualifier: Qualifier = "exact"
    low: float | None = None
    high: float | None = None


@dataclass(slots=True, eq=False)
class Term:
    text: str
    start: int
    end: int
    meaning: Meaning = field(default_factory=Meaning)
    quantity: Quantity | None = None

    def has(self, *tags: str) -> bool:
        """Whether it has any of the tags."""
        return not self.meaning.tags.isdisjoint(tags)

    @property
    def is_unknown(self) -> bool:
        return not self.meaning.tags


def tagged(*tags: str) -> Meaning:
    return Meaning(frozenset(tags))


EDGE = Term("", 0, 0, tagged("boundary", "edge"))
UNKNOWN, DIGITS, DATE = Meaning(), tagged("digits"), tagged("date")


class Terms(list[Term]):
    def at(self, index: int) -> Term:
        """The term at `index`, or a boundary beyond either end."""
        return self[index] if 0 <= index < len(self) else EDGE

    def before(self, index: int, most: int) -> list[Term]:
        return self[max(index - most, 0) : index]

    def skip(self, index: int, *tags: str, step: int = 1) -> int:
        """The first index from `index` on whose term has none of the tags."""
        while 0 <= index < len(self) and self[index].has(*tags):
            index += step
        return index


@cache
def _phrases(language: str) -> dict[tuple[str, ...], Meaning]:
    lists = word_lists(language)
    phrases: dict[tuple[str, ...], Meaning] = defaultdict(Meaning)

    def add(listed: list[str], tags: set[str], **values: Any) -> None:
        for entry in listed:
            key = tuple(map(fold, TOKEN.findall(entry)))
            phrases[key] = replace(phrases[key], tags=phrases[key].tags | tags, **values)

    for section, tags, attribute in SECTIONS:
        for value, listed in lists[section].items():
            add(entries(listed), tags, **{attribute: value})
    for kind in ("small", "multipliers", "round", "vague"):
        for amount, listed in lists["numbers"].get(kind, {}).items():
            # "millions" multiplies after a number and is vague alone; the number grammar tells which.
            add(entries(listed), {kind}, amount=amount)
    for tag, listed in lists["grammar"].items():
        add(entries(listed), {tag})
    for mark, tag in PUNCTUATION.items():
        add([mark], {tag})
    add([name for names in lists["months"] for name in entries(names)], {"month"})
    add(entries(lists["grammar"]["exposed"]), {"effect", "forecast"}, effect="affected")
    add(entries(lists["grammar"].get("death_toll", "")), {"toll", "casualty"}, effect="dead")
    return dict(phrases)


@cache
def _longest_phrase(language: str) -> dict[str, int]:
    longest: dict[str, int] = {}
    for phrase in _phrases(language):
        longest[phrase[0]] = max(len(phrase), longest.get(phrase[0], 0))
    return longest


def is_known_word(word: str, language: str) -> bool:
    """Whether the word lists know it, or its first part ("twenty-one")."""
    return (fold(word.partition("-")[0]),) in _phrases(language)


def find_terms(sentence: str, language: str) -> Terms:
    terms = Terms()
    start = 0
    for date in find_dates(sentence):
        terms += _phrase_terms(sentence, start, date.start, language)
        terms.append(Term(sentence[date.start : date.end], date.start, date.end, DATE))
        start = date.end
    terms += _phrase_terms(sentence, start, len(sentence), language)
    return terms


def _phrase_terms(sentence: str, start: int, end: int, language: str) -> list[Term]:
    phrases, longest = _phrases(language), _longest_phrase(language)
    tokens = list(TOKEN.finditer(sentence, start, end))
    folded = tuple(fold(token.group()) for token in tokens)
    terms, index = [], 0
    while index < len(tokens):
        size = min(longest.get(folded[index], 1), len(tokens) - index)
        while size > 1 and folded[index : index + size] not in phrases:
            size -= 1
        first, last = tokens[index].start(), tokens[index + size - 1].end()
        text = sentence[first:last]
        meaning = phrases.get(folded[index : index + size], DIGITS if text[0].isdecimal() else UNKNOWN)
        if "month" in meaning.tags and len(meaning.tags) > 1:
            # "May" and "may", "Sept" and "sept".
            meaning = tagged("month") if text.istitle() else replace(meaning, tags=meaning.tags - {"month"})
        terms.append(Term(text, first, last, meaning))
        index += size
    return terms
