"""Patterns by voice, tried in the paper's order: passive plural, passive singular, active."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from tasks.ask.answerer import NO_MATCH, Match, Query, Rules
from tasks.ask.digits import in_digits
from tasks.ask.questions import parse_question

NUMBER = r"\b(?P<number>\d{1,10})\b(?![-.:%]\w)"
GAP = r"[^\d.;]{0,60}?"


class Regex(Rules):
    def score(self, queries: Sequence[Query]) -> Iterator[Match]:
        for question, passage in queries:
            text = in_digits(passage)
            found = ((rule, match) for rule, pattern in _patterns(question).items() if (match := pattern.search(text)))
            yield next((Match(int(match.groupdict().get("number", 1)), rule) for rule, match in found), NO_MATCH)


@cache
def _patterns(question: str) -> dict[str, re.Pattern[str]]:
    located = rf"\b(?:{'|'.join(map(re.escape, sorted(parse_question(question).locating)))})\b"
    patterns = {
        "passive plural": rf"{NUMBER}(?:{GAP}\b(?:were|are|have)\b{GAP}| (?:[a-z]+ )?){located}",
        "passive singular": rf"\b(?:was|is|has been) (?:[a-z]+ ){{0,2}}{located}",
        "active": rf"{located}{GAP}{NUMBER}",
    }
    return {rule: re.compile(pattern, re.IGNORECASE) for rule, pattern in patterns.items()}
