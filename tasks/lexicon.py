"""The word lists: data in wordlists/, one file a language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr", "es")


@cache
def word_lists(language: str) -> dict[str, Any]:
    path = Path(__file__).with_name("wordlists") / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
