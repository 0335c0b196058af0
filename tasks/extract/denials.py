"""Counts that a sentence states only to take them back. These are too rare for the network to have learned."""

import re

from tasks.extract.analysis import Analysis, Candidate
from tasks.lexicon import phrase_pattern

CLAUSE_END = re.compile(r"[;:]|,\s")
CLAUSE_CHARACTERS = 120
OPENING_TERMS = 3


def is_taken_back(analysis: Analysis, candidate: Candidate, effect: str) -> bool:
    start = analysis.terms[candidate.count.index].start
    before = CLAUSE_END.split(analysis.text[max(start - CLAUSE_CHARACTERS, 0) : start])[-1]
    after = analysis.text[start : start + CLAUSE_CHARACTERS]
    return (
        _is_denied(before, CLAUSE_END.split(after)[0])
        or _spared_all(analysis, candidate, before)
        or (effect == "missing" and candidate.count.index <= OPENING_TERMS and _were_found(before, after))
    )


def _is_denied(before: str, after: str) -> bool:
    """ "Police denied that 50 died" and "Reports of 50 deaths were false", but not "… and confirmed 12"."""
    before = phrase_pattern("denial", "instead").split(before)[-1]
    if denial := phrase_pattern("denial", "denied").search(before):
        return not phrase_pattern("denial", "negation").search(before, 0, denial.start())
    after = phrase_pattern("denial", "instead").split(after)[0]
    return bool(phrase_pattern("denial", "claim").search(before) and phrase_pattern("denial", "false").search(after))


def _spared_all(analysis: Analysis, candidate: Candidate, before: str) -> bool:
    """ "None of the 78 patients died", but not "None of the 78 families displaced by it has returned"."""
    terms, end, verb = analysis.terms, candidate.count.end, candidate.verb
    if verb < end or not phrase_pattern("denial", "none_of", then=r"\s*$").search(before):
        return False
    if verb > end:
        return terms.skip(end, "be", "auxiliary", "severity", "wholly", "partly") == verb
    return not any(term.has("be", "auxiliary") for term in terms[verb + 1 :])


def _were_found(before: str, after: str) -> bool:
    """ "Of the 30 people missing, 22 were found" no longer has 30 missing."""
    found = phrase_pattern("denial", "found").search(after)
    return bool(
        found
        and phrase_pattern("denial", "those", then=r"\s*$").match(before)
        and not phrase_pattern("denial", "negation").search(after, 0, found.start())
    )
