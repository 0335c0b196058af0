"""An epidemic's report also tells of the season's floods, whose harm is not the epidemic's."""

from dataclasses import replace

from tasks.classify.findings import Finding
from tasks.hazards import hazards_in
from tasks.records import Mention


def without_side_hazards(findings: list[Finding], title: str | None) -> list[Finding]:
    """The network is not told the title, so it takes such harm for this disaster's."""
    if set(hazards_in(title or "")) != {"epidemic"}:
        return findings
    return [replace(finding, mentions=_set_apart(finding.mentions)) for finding in findings]


def _set_apart(mentions: list[Mention]) -> list[Mention]:
    named = set(hazards_in(mentions[0].quote)) if mentions else set()
    if not named or "epidemic" in named or any(mention.effect == "sick" for mention in mentions):
        return mentions
    return [replace(mention, status="earlier") if mention.status == "observed" else mention for mention in mentions]
