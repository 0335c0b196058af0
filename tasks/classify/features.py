"""The thesis's preprocessing (its section 5.4) and its features: word unigrams and bigrams."""

import re
from itertools import pairwise

from tasks.countries import country_named
from tasks.extract.analysis import Analysis
from tasks.extract.numbers import parse_digits
from tasks.lexicon import american_spelling, word_lists

WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")
YEAR = re.compile(r"(?:18|19|20)\d\d")


def preprocess(analysis: Analysis) -> list[str]:
    """Places become "loc" and numbers zeros; abbreviations are written out, in American spelling."""
    sentence, pieces, position = analysis.text, [], 0
    for place in analysis.names:
        if place.is_evident and not country_named(sentence[place.start : place.end]):
            pieces += [sentence[position : place.start], "LOC"]
            position = place.end
    text = american_spelling(" ".join([*pieces, sentence[position:]]).lower())
    written_out = word_lists("en")["spelling"]["abbreviations"]
    return [
        _zeros(token) if token[0].isdecimal() else written_out.get(token, token)
        for token in WORD_OR_NUMBER.findall(text)
    ]


def _zeros(number: str) -> str:
    if YEAR.fullmatch(number):
        return number
    value = parse_digits(number)
    return "0" * len(str(round(value))) if value is not None else "0"


def ngrams(words: list[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]
