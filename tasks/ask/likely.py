"""Which sentences are worth a model's time, and which counts they can bear out."""

from functools import cached_property
from itertools import combinations

from tasks.ask.digits import english_terms
from tasks.ask.questions import PEOPLE, Question, keys
from tasks.extract.counts import Count, find_counts

MOST_ADDENDS = 4
MOST_NUMBERS = 24


class Passage:
    def __init__(self, text: str) -> None:
        self.terms = english_terms(text)
        self.keys = {key for term in self.terms for key in keys(term)}

    @cached_property
    def counts(self) -> list[Count]:
        return find_counts(self.terms)

    def is_likely(self, question: Question) -> bool:
        """It has the question's words, or their synonyms in the word lists, and a number that may be the count."""
        return all(need & self.keys for need in question.needs) and bool(self.amounts(question))

    def bears_out(self, question: Question, count: int) -> bool:
        """Whether it is stated, or a sum of what is. A model makes 100 of "hundreds", and people of families."""
        amounts = self.amounts(question)
        sums = (sum(some) for size in range(2, MOST_ADDENDS + 1) for some in combinations(amounts[:MOST_NUMBERS], size))
        return count in amounts or count in sums

    def amounts(self, question: Question) -> list[float]:
        fitting = (count.quantity.value for count in self.counts if self._may_count(count, question.counted))
        # "A girl and her mother".
        relatives = [
            1
            for at, term in enumerate(self.terms)
            if term.has("subgroup") and self.terms.at(at - 1).has("possessive") and question.counted in keys(term)
        ]
        return [*(value for value in fitting if value is not None), *relatives]

    def _may_count(self, count: Count, counted: str) -> bool:
        phrase = self.terms[count.index : count.end]
        if count.is_bare or counted in {f"={count.subject}", *(key for term in phrase for key in keys(term))}:
            return True
        # A noun that no list has may be a calling, or stand before the counted one: "3 blacksmiths", "3 fishing nets".
        is_unlisted = count.is_other and not phrase[-1].has("other", "unit", "subject")
        return is_unlisted and (counted == PEOPLE or counted in keys(self.terms.at(count.end)))
