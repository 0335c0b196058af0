"""The names under which reports know a listed area: its own, and those in wordlists/area_aliases.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache

from tasks.countries import names_of_country
from tasks.lexicon import WORD_LISTS, fold
from tasks.locate.keys import place_key

AND = re.compile(r"[ -](?:and|et|y)[ -]")


def listed_spellings(name: str) -> list[str]:
    """OCHA writes "Cuito (Kuito)" and "Kandrian/Gloucester"."""
    return list(dict.fromkeys([name, *(part.strip() for part in re.split(r"[()/,]", name) if len(part.strip()) > 2)]))


def other_names(iso3: str, names: set[str]) -> dict[str, list[str]]:
    """For the names that are listed for a country, what else those areas are called."""
    by_key: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(names):
        for spelling in listed_spellings(name):
            by_key[place_key(spelling)].append(name)
    others = {name: list(_derived(name, by_key)) for name in names}
    for group in _groups().get(iso3, []):
        if known := next((alias for alias in group if place_key(alias) in by_key), None):
            # "Kyiv" and "Kyiv Oblast" have one key.
            fitting = by_key[place_key(known)]
            for name in [name for name in fitting if fold(name) == fold(known)] or fitting:
                others[name] += group
    return others


def with_country(iso3: str, name: str) -> list[str]:
    """ "Western Uganda", for a province whose name is only a direction."""
    is_direction = re.fullmatch(" .+", place_key(name))
    return [f"{name} {country}" for country in names_of_country(iso3)] if is_direction else []


def _derived(name: str, taken_keys: Container[str]) -> Iterator[str]:
    if re.match(r"[AE]l[ -]", name):
        yield name[:2] + name[3:]  # "Elbayadh"
    if AND.search(name):
        # "Logone et Chari" is read as a list of two.
        yield from (half for half in AND.split(name) if place_key(half) not in taken_keys)


@cache
def _groups() -> dict[str, list[list[str]]]:
    by_country = tomllib.loads((WORD_LISTS / "area_aliases.toml").read_text(encoding="utf-8"))
    return {
        iso3: [[name.strip() for name in group.split("=")] for group in groups.split(";")]
        for iso3, groups in by_country.items()
    }
