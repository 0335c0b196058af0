"""Which of GO's documents are plans, updates and final reports."""

import re

from tasks.vocabulary import Kind

KINDS_BY_TYPE: dict[str, Kind] = {
    "dref operation": "plan",
    "emergency appeal": "plan",
    "preliminary emergency appeal": "plan",
    "operational strategy": "plan",
    "appeal": "plan",
    "preliminary appeal": "plan",
    "emergency plan of action": "plan",
    "dref operation update": "update",
    "operations update": "update",
    "emergency appeal revision": "update",
    "emergency plan of action revision": "update",
    "revised appeal": "update",
    "6 month update": "update",
    "12 month update": "update",
    "dref operation final report": "final",
    "preliminary dref operation final report": "final",
    "final report": "final",
    "preliminary final report": "final",
}
# Words, or the ending of a file name such as MDRNP019dfr. The first that matches counts.
KINDS_BY_LABEL: dict[Kind, re.Pattern[str]] = {
    "final": re.compile(r"final|\d[ _-]?[de]?fn?r\d?\b", re.IGNORECASE),
    "update": re.compile(r"update|revis|\d[ _-]?[do]u ?\d*\b", re.IGNORECASE),
    "plan": re.compile(r"dref|plan of action|emergency appeal|strategy|\d[ _-]?(?:do|ea|os)\d?\b", re.IGNORECASE),
}
EARLY_ACTION = re.compile(r"(?<![A-Za-z])s?EAP(?![a-z])|(?i:early action|forecast.based)")
OTHER_DOCUMENTS = re.compile(
    r"contribution|donor|audit|financial|annual|information bulletin|situation report|\bmap\b|budget", re.IGNORECASE
)


def kind_of(document_type: str | None, labels: list[str]) -> tuple[bool, Kind | None]:
    """Whether to keep a document, and its kind. `labels` count only where GO gives no type."""
    if document_type:
        kind = KINDS_BY_TYPE.get(" ".join(document_type.lower().split()))
        return kind is not None, kind
    if any(EARLY_ACTION.search(label) or OTHER_DOCUMENTS.search(label) for label in labels):
        return False, None
    # If no label tells, the cover will.
    return True, next((kind for kind, pattern in KINDS_BY_LABEL.items() if any(map(pattern.search, labels))), None)
