"""Countries by their codes and names, from Unicode's locale data."""

from functools import cache

from babel import Locale
from babel.core import get_global

from tasks.lexicon import LANGUAGES, fold, word_lists, words

NOT_COUNTRIES = ("XA", "XB", "QO", "EU", "EZ", "UN", "ZZ")
# It has no ISO code; this is the one that GO uses.
KOSOVO = {"XK": "XKX"}


@cache
def _iso3_by_iso2() -> dict[str, str]:
    aliases = get_global("territory_aliases")
    names = Locale("en").territories
    # A withdrawn code (ZAR, TMP) leads to the same two letters as the one in use.
    withdrawn = words("en", "places", "withdrawn_codes")
    current = {
        iso2: code
        for code, (iso2, *others) in aliases.items()
        if len(code) == 3 and code.isalpha() and not others and iso2 in names and code.lower() not in withdrawn
    }
    current = {iso2: code for iso2, code in current.items() if iso2 not in NOT_COUNTRIES} | KOSOVO
    return current | {old: current[new[0]] for old, new in aliases.items() if len(old) == 2 and new[0] in current}


@cache
def country_names() -> dict[str, str]:
    """In English, by ISO3."""
    names = Locale("en").territories
    standard = {iso3: names[iso2].replace("&", "and") for iso2, iso3 in _iso3_by_iso2().items() if iso2 in names}
    return standard | dict(word_lists("en")["country_names"])


@cache
def _iso3_by_name() -> dict[str, str]:
    standard = {
        fold(name).replace("&", "and"): _iso3_by_iso2()[iso2]
        for language in LANGUAGES
        for iso2, name in Locale(language).territories.items()
        if iso2 in _iso3_by_iso2()
    }
    others = word_lists("en")["countries"]
    return standard | {name: iso3 for iso3 in others for name in words("en", "countries", iso3)}


def country_named(name: str) -> str | None:
    return _iso3_by_name().get(fold(name))


def names_of_country(iso3: str) -> list[str]:
    return [name for name, code in _iso3_by_name().items() if code == iso3]


def country_of_report(appeal_code: str | None, glide: str | None, title: str | None) -> str | None:
    """MDRUG040 and "Uganda: Floods" are Uganda's. A regional appeal's GLIDE names just one of its countries."""
    in_title = country_named((title or "").partition(":")[0].strip())
    if appeal_code and appeal_code.startswith("MDR"):
        return _iso3_by_iso2().get(appeal_code[3:5]) or in_title
    return in_title or (glide[-3:] if glide and glide[-3:] in country_names() else None)
