"""What the two baselines that read a dependency parse share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence

import spacy
from spacy.tokens import Token

from tasks.ask.answerer import NO_MATCH, Match, Query, Rules
from tasks.ask.digits import in_digits
from tasks.ask.questions import parse_question
from tasks.errors import ImpactlakeError

PIPELINE = "en_core_web_sm"
LONGEST_NUMBER = 10


class ParsedRules(Rules):
    def __init__(self) -> None:
        super().__init__()
        if not spacy.util.is_package(PIPELINE):
            raise ImpactlakeError(f"this needs spaCy's English pipeline: python -m spacy download {PIPELINE}")
        self.pipeline = spacy.load(PIPELINE, exclude=["ner", "lemmatizer"])

    def score(self, queries: Sequence[Query]) -> Iterator[Match]:
        parses = self.pipeline.pipe((in_digits(query.passage) for query in queries), batch_size=64)
        for query, parse in zip(queries, parses, strict=True):
            locating = parse_question(query.question).locating
            matches = [match for token in parse if token.lower_ in locating and (match := self.match(token))]
            # A stated number comes before an implied one.
            yield min(matches, key=lambda match: match.rule == "implied", default=NO_MATCH)

    @abstractmethod
    def match(self, located: Token) -> Match | None:
        """The count that belongs to a word of the locating list."""


def first_number(tokens: Iterable[Token]) -> Match | None:
    """Not the 42 of "42-year-old"."""
    for token in tokens:
        is_joined = token.i + 1 < len(token.doc) and token.nbor().text == "-"
        if token.text.isdecimal() and len(token) <= LONGEST_NUMBER and not is_joined:
            return Match(int(token.text), "stated")
    return None
