"""Which sentences are worth a model's time, and which counts they can bear out."""

from collections.abc import Container
from functools import cached_property
from itertools import combinations

from tasks.ask.digits import english_terms
from tasks.ask.questions import PEOPLE, Question, keys
from tasks.extract.counts import Count, find_counts
from tasks.extract.link.impacts import find_impacts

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
        amounts = self.amounts(question, self._of_other_effects(question))
        sums = (sum(some) for size in range(2, MOST_ADDENDS + 1) for some in combinations(amounts[:MOST_NUMBERS], size))
        return count in amounts or count in sums

    def _of_other_effects(self, question: Question) -> set[int]:
        """The 500 of "500 were displaced" is no count of the injured, whatever else the sentence says."""
        impacts = find_impacts(self.terms, self.counts) if question.effect else []
        asked = {key for need in question.needs for key in need}
        denials = (count.index for count in self.counts if count.quantity.value == 0)  # "no deaths or injuries"
        return {impact.count.index for impact in impacts if f"={impact.effect}" not in asked} - {*denials}

    def amounts(self, question: Question, left_out: Container[int] = ()) -> list[float]:
        counts = (count for count in self.counts if count.index not in left_out)
        fitting = (count.quantity.value for count in counts if self._may_count(count, question.counted))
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
