"""The numeric modifier of a locating word's subject or object."""

from spacy.tokens import Token

from tasks.ask.answerer import Match
from tasks.ask.baselines.parsed import ParsedRules, first_number


class Dependency(ParsedRules):
    def match(self, located: Token) -> Match | None:
        by_role = {child.dep_: child for child in located.children}
        victim = by_role.get("dobj") or by_role.get("nsubjpass") or by_role.get("nsubj") or located
        modifiers = (child for child in victim.children if child.dep_ == "nummod")
        is_singular = victim != located and victim.tag_ in ("NN", "NNP")
        return first_number([victim, *modifiers]) or (Match(1, "implied") if is_singular else None)
