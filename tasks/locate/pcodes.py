"""OCHA's list of admin-1 and admin-2 areas: fetched once into the lake, and read into records."""

from collections import defaultdict
from pathlib import Path

import requests

from tasks.crawl.http import cause_of
from tasks.errors import ImpactlakeError
from tasks.lake import Lake, write_whole
from tasks.locate.aliases import listed_spellings, other_names, with_country
from tasks.locate.keys import part_keys, place_key, sound_key
from tasks.records import AreaName
from tasks.settings import Settings
from tasks.user_files import number_readings, read_table

TIMEOUT_SECONDS = (10, 60)
COLUMNS = ("location", "admin_level", "p_code", "name", "parent_p_code")


def keep_pcodes(lake: Lake, settings: Settings) -> None:
    """A URL is fetched only if the lake has no list. A file replaces the lake's list when it differs."""
    source = settings.pcodes
    is_url = source.startswith(("http://", "https://"))
    if not source or (is_url and lake.pcodes.exists()):
        return
    try:
        data = _download(settings) if is_url else Path(source).read_bytes()
    except requests.RequestException as error:
        raise ImpactlakeError(cause_of(error)) from error
    except OSError as error:
        raise ImpactlakeError(str(error.strerror)) from error
    if not lake.pcodes.exists() or data != lake.pcodes.read_bytes():
        _areas(data)  # an error page must not become the list
        write_whole(lake.pcodes, data)


def _download(settings: Settings) -> bytes:
    # Not through IFRC's session: HDX redirects to its storage, and a failure is tried again by the next run.
    response = requests.get(settings.pcodes, headers={"User-Agent": settings.user_agent}, timeout=TIMEOUT_SECONDS)
    response.raise_for_status()
    return response.content


def lake_areas(lake: Lake) -> list[AreaName]:
    try:
        return read_pcodes(lake.pcodes.read_bytes()) if lake.pcodes.exists() else []
    except ImpactlakeError as error:
        raise ImpactlakeError(f"{lake.pcodes}: {error}; delete it, and the next run fetches it again") from error


def read_pcodes(data: bytes) -> list[AreaName]:
    areas = _areas(data)
    names = defaultdict(set)
    for iso3, _, _, name, _ in areas:
        names[iso3].add(name)
    others = {iso3: other_names(iso3, listed) for iso3, listed in names.items()}
    return [
        AreaName(iso3, level, pcode, name, parent, spelling, key, sound_key(key), is_part)
        for iso3, level, pcode, name, parent in areas
        for spelling, key, is_part in _keys(name, others[iso3][name] + (with_country(iso3, name) if level == 1 else []))
    ]


def _areas(data: bytes) -> list[tuple[str, int, str, str, str | None]]:
    areas = [
        (iso3.upper(), level, pcode, name, parent if level == 2 else None)
        for line, row in read_table(data, COLUMNS)
        for iso3, typed_level, pcode, name, parent in [[row[column] for column in COLUMNS]]
        # HDX puts a row of tags such as "#adm+code" below the header.
        if pcode and name and not pcode.startswith("#") and (level := _level(line, typed_level)) in (1, 2)
    ]
    if not areas:
        raise ImpactlakeError("it lists no area of admin level 1 or 2")
    return areas


def _level(line: int, typed: str) -> int:
    if not (readings := number_readings(typed)):
        raise ImpactlakeError(f"line {line}: the admin level is {typed!r}, not a number")
    return int(min(readings.values()))


def _keys(name: str, others: list[str]) -> list[tuple[str, str, bool]]:
    """Each after its spelling, and with whether it is for a part of the name."""
    listed = listed_spellings(name)
    whole = {spelling: place_key(spelling) for spelling in (*listed, *others)}
    parts = dict.fromkeys(key for spelling in listed for key in part_keys(spelling) if key not in whole.values())
    return [*((spelling, key, False) for spelling, key in whole.items()), *((name, key, True) for key in parts)]
