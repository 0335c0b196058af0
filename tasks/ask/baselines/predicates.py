"""The first number in a predicate's patient. The paper has a semantic role labeller; these roles come from a parse."""

from spacy.tokens import Token

from tasks.ask.answerer import Match
from tasks.ask.baselines.parsed import ParsedRules, first_number

# "Were found dead", "people killed in the raid", "were shot and killed": the patient hangs on the head.
SHARES_ITS_HEAD = ("acomp", "oprd", "xcomp", "advmod", "conj", "ccomp")


class Predicates(ParsedRules):
    def match(self, located: Token) -> Match | None:
        if not (patient := _patient(located)):
            return None
        return first_number(patient.subtree) or Match(1, "implied")


def _patient(predicate: Token) -> Token | None:
    if predicate.pos_ == "NOUN":
        return predicate
    by_role = {child.dep_: child for child in predicate.children}
    if own := by_role.get("dobj") or by_role.get("nsubjpass") or by_role.get("nsubj"):
        return own
    if predicate.dep_ in ("acl", "amod") or predicate.head.pos_ in ("NOUN", "NUM"):
        return predicate.head
    return _patient(predicate.head) if predicate.dep_ in SHARES_ITS_HEAD else None
