"""The word lists: data in wordlists/, one file a language."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr", "es")
WORD_LISTS = Path(__file__).with_name("wordlists")


@cache
def word_lists(language: str) -> dict[str, Any]:
    return tomllib.loads((WORD_LISTS / f"{language}.toml").read_text(encoding="utf-8"))


def entries(listed: str) -> list[str]:
    """The entries of a comma-separated list, in which "house(s)" stands for both forms."""
    return [form for entry in listed.split(",") if entry.strip() for form in _forms(" ".join(entry.split()))]


def _forms(entry: str) -> list[str]:
    choice = re.search(r"\(([^()]*)\)", entry)
    if not choice:
        return [" ".join(entry.split())]
    options = choice[1].split("|") if "|" in choice[1] else ["", choice[1]]
    return [form for text in options for form in _forms(entry[: choice.start()] + text + entry[choice.end() :])]


@cache
def words(language: str, section: str, name: str) -> frozenset[str]:
    return frozenset(map(fold, entries(word_lists(language)[section].get(name, ""))))


@cache
def words_of_any_language(section: str, name: str) -> frozenset[str]:
    return frozenset().union(*(words(language, section, name) for language in LANGUAGES))


@cache
def list_names(section: str) -> dict[str, str]:
    """For each word of a section in any language, the name of the list that it is in."""
    names = {name for language in LANGUAGES for name in word_lists(language)[section]}
    return {word: name for name in sorted(names) for word in words_of_any_language(section, name)}


@cache
def phrase_pattern(section: str, name: str, then: str = "") -> re.Pattern[str]:
    """Any phrase of a list in any language, as whole words, followed by the pattern `then`."""
    phrases = {phrase for language in LANGUAGES for phrase in entries(word_lists(language)[section].get(name, ""))}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})(?!\w){then}", re.IGNORECASE)


@cache
def layout_pattern(name: str) -> str:
    """One regular expression for a heading or cover label, in every language."""
    patterns = [pattern for language in LANGUAGES for pattern in word_lists(language)["layout"].get(name, [])]
    return f"(?:{'|'.join(patterns)})"


@lru_cache(maxsize=65_536)
def fold(text: str) -> str:
    """Lower case, without accents."""
    decomposed = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    return "".join(character for character in decomposed if not unicodedata.combining(character))


@cache
def _british_parts() -> re.Pattern[str]:
    return re.compile("|".join(word_lists("en")["spelling"]["american"]))


def american_spelling(lower_case: str) -> str:
    american: dict[str, str] = word_lists("en")["spelling"]["american"]
    return _british_parts().sub(lambda part: american[part.group()], lower_case)
