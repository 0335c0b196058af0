"""The simple methods that the models are set beside. Both know English alone."""

import re

# The thesis's better list, which leaves out "affected".
TRIGGER_WORDS = re.compile(
    r"\b(?:dead|death|killed|lives lost|missing|wounded|injured|hurt|harmed|traumati[sz]ed|infected|confirmed cases"
    r"|displaced|homeless|isolated|unreachable|malnourished|dehydrated|burnt|burned|damage|lost|loss|destruct|ruin"
    r"|livestock|crop|water supply)",
    re.IGNORECASE,
)
SUBJECTS = {
    "people": "people|persons|individuals",
    "households": "households|families",
    "houses": "houses|homes",
    "schools": "schools",
    "buildings": "buildings",
    "bridges": "bridges",
}
EFFECTS = {
    "dead": "killed|killing|died|dead",
    "missing": "missing",
    "injured": "injured|injuring",
    "displaced": "displaced|displacing",
    "evacuated": "evacuated",
    "homeless": "homeless",
    "affected": "affected|affecting|flooded",
    "destroyed": "destroyed|destroying",
    "damaged": "damaged|damaging",
}
CASUALTIES = {"deaths": "dead", "fatalities": "dead", "injuries": "injured", "cases": "sick"}
NUMBER = r"(?P<number>\b\d{1,3}(?:,\d{3})+|\b\d+(?:\.\d+)?)(?P<million> million)?"
SUBJECT, EFFECT = ("|".join(f"(?P<{name}>{words})" for name, words in t.items()) for t in (SUBJECTS, EFFECTS))
PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{NUMBER} (?:[a-z]+ )?(?P<casualty>{'|'.join(CASUALTIES)})\b",
        rf"(?:{EFFECT}) (?:[a-z]+ ){{0,2}}{NUMBER} (?:{SUBJECT})\b",
        rf"{NUMBER} (?:{SUBJECT}) (?:[a-z]+ ){{0,3}}?(?:{EFFECT})\b",
    )
]


def has_trigger_word(sentence: str) -> bool:
    return bool(TRIGGER_WORDS.search(sentence))


def regex_figures(text: str) -> list[tuple[str, str, float]]:
    """Subject, effect and value of "23 deaths", "killed 23 people" and "23 people were killed"."""
    found: dict[int, tuple[str, str, float]] = {}
    for match in (match for pattern in PATTERNS for match in pattern.finditer(text)):
        value = round(float(match["number"].replace(",", "")) * (1e6 if match["million"] else 1), 3)
        named = {name: word.lower() for name, word in match.groupdict().items() if word}
        subject = next((name for name in SUBJECTS if name in named), "people")
        effect = next((name for name in EFFECTS if name in named), None) or CASUALTIES[named["casualty"]]
        found.setdefault(match.start("number"), (subject, effect, value))
    return list(found.values())
