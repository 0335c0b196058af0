"""A sentence with its counts, and the links that are drawn between its words."""

from dataclasses import dataclass
from typing import Literal

from tasks.extract.counts import Count
from tasks.extract.terms import Terms
from tasks.vocabulary import EFFECTS

Way = Literal["noun", "verb", "label", "list", "distant", "inherited"]
# No link spans more terms than this, so that one huge sentence takes linear time.
REACH = 40
BEFORE_COUNT = ("qualifier", "filler", "currency", "between")
BEFORE_EFFECT = ("be", "auxiliary", "forecast", "wholly", "partly", "severity")
BODILY = ("dead", "missing", "injured", "sick")
DAMAGE = ("destroyed", "damaged", "damaged_or_destroyed")


@dataclass(frozen=True, slots=True)
class Link:
    """The word at `index` says what happened. With no `effect` it is a response ("assisted")."""

    index: int
    effect: str | None
    way: Way


@dataclass(frozen=True, slots=True)
class Impact:
    count: Count
    subject: str
    effect: str
    link: Link
    is_share: bool = False
    """It was given as a part of another count."""


class CountedSentence:
    def __init__(self, terms: Terms, counts: list[Count]) -> None:
        self.terms = terms
        self.starting_at = {count.index: count for count in counts}
        self.ending_at = {count.end - 1: count for count in counts}

    def lead_in(self, index: int) -> int:
        """The index of the term before a count, leaving out "about", "a total of" and the like."""
        index = self.terms.skip(index - 1, *BEFORE_COUNT, step=-1)
        is_adjective = self.terms.at(index).is_unknown and self.terms.at(index - 1).has("one")  # "an initial 500"
        return index - 2 if is_adjective else index

    def takes_object(self, index: int) -> bool:
        following = self.terms.skip(index + 1, *BEFORE_COUNT)
        has_count = any(i in self.starting_at for i in range(index + 1, following + 1))
        return has_count and self.terms[index].has("verb")


def fitted(count: Count, subject: str | None, link: Link, is_share: bool = False) -> Impact | None:
    """The impact in the vocabulary's terms, if such a thing can happen to such a subject."""
    effect = link.effect
    if subject == "livestock" and effect in ("destroyed", "missing"):
        effect = "dead"  # lost, washed away
    elif subject == "households" and effect == "damaged":
        effect = "affected"
    elif subject == "households" and effect in DAMAGE:
        subject = "houses"  # "200 households were destroyed"
    elif subject in ("roads", "bridges", "houses", "vehicles") and effect == "isolated":
        effect = "affected"  # cut off
    if subject and effect and effect in EFFECTS[subject]:
        return Impact(count, subject, effect, link, is_share)
    return None
