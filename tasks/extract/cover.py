"""The cover's count of people affected, weighed against the description."""

import re
from dataclasses import replace

from tasks.extract.analysis import analyse
from tasks.extract.decisions import decide_by_rule
from tasks.extract.mentions import sentence_mentions
from tasks.extract.numbers import read_numbers
from tasks.extract.terms import find_terms
from tasks.extract.timing import Timeline
from tasks.records import Cover, Mention

CONFIDENCE = 0.85
# Authors often fill in the people whom they target. Under 0.5, a figure stays out of `impacts`.
CONFIDENCE_IF_TARGETED = 0.3


def cover_mentions(cover: Cover, described: list[Mention], language: str, timeline: Timeline) -> list[Mention]:
    if not cover.affected:
        return []
    (cell,) = analyse([cover.affected.text], language, timeline)
    mentions = sentence_mentions(cell, decide_by_rule(cell, CONFIDENCE))
    targeted = re.sub(r"\s+", " ", cover.targeted or "")
    terms = read_numbers(find_terms(targeted, language), targeted, language)
    suspect = {term.quantity.value for term in terms if term.quantity}
    suspect -= {mention.value for mention in described if mention.status == "observed"}
    statuses = {mention.status for mention in described}
    # A plan written before the storm strikes fills in the same cell.
    is_forecast = "forecast" in statuses and "observed" not in statuses
    return [
        replace(
            mention,
            status="forecast" if is_forecast else mention.status,
            confidence=CONFIDENCE_IF_TARGETED if mention.value in suspect else mention.confidence,
        )
        for mention in mentions
    ]
