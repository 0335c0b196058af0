"""Add the website's reports to GO's, without listing one twice."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from urllib.parse import parse_qsl, unquote, urlsplit

from tasks.crawl.report_kinds import EARLY_ACTION, kind_of
from tasks.crawl.website_page import WebsiteRow
from tasks.documents import find_appeal_code
from tasks.records import Source

# Codes without a number of the usual form: MDRCOVID19, 05EA022.
OTHER_CODE = re.compile(r"M[DG]R[A-Z]{3,}\d*|M?\d\d[EM][AE]\d{3}")
ANNUAL_PROGRAMME = "MAA"


def file_identity(url: str) -> str:
    """The same for every spelling of one file's address."""
    parts = urlsplit(url)
    host = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    query = dict(parse_qsl(parts.query))
    if parts.path.endswith("/publicfile/download") and {"path", "name"} <= query.keys():
        # The website's address of what GO lists as www.ifrc.org/docs/…
        host = "www.ifrc.org" if host == "go-api.ifrc.org" else host
        return f"{host}{query['path'].rstrip('/')}/{query['name']}".lower()
    numbered = re.match(r"/api/downloadfile/\d+", parts.path, re.IGNORECASE)
    path = numbered.group() if numbered else f"{unquote(parts.path)}?{parts.query}"
    return f"{host}{path}".rstrip("?").lower()


def listed_source(
    code: str | None, url: str, title: str, labels: list[str], type_: str | None, day: date | None
) -> Source | None:
    """None if it is no plan, update or final report."""
    keep, kind = kind_of(type_, [title, *labels, url.rpartition("/")[2]])
    if not (keep and url):
        return None
    try:
        key = file_identity(url)
    except ValueError:
        key = url  # the download will record that it is no address
    return Source(key, code, " ".join(title.split()) or None, kind, day, url=url)


def distinct(sources: Iterable[Source]) -> list[Source]:
    """Newest first. One file can be listed under several names; its oldest row stands for it."""
    ordered = sorted(sources, key=lambda s: (s.published or date.min, s.url, s.title or "", s.kind or ""), reverse=True)
    return list({(source.appeal_code, source.source_key): source for source in ordered}.values())


def website_sources(rows: list[WebsiteRow], is_operation: dict[str, bool]) -> list[Source]:
    """`is_operation` has every code that GO knows."""
    sources = []
    for row in rows:
        code = _appeal_code(row, is_operation)
        is_other = row.code.startswith(ANNUAL_PROGRAMME) or EARLY_ACTION.search(row.name)
        if is_operation.get(code or "", not is_other):
            sources.append(listed_source(code, row.url, row.name, [row.label], row.type.strip("-"), row.published))
    return distinct(filter(None, sources))


def merged(from_go: list[Source], from_website: list[Source]) -> list[Source]:
    """The website's row is dropped if GO has its address, or as many reports of that operation, kind and day.

    The two often give one report on different hosts. Copies that pass this become one document by their hash.
    """
    go_files, website_files = ({source.source_key for source in listed} for listed in (from_go, from_website))
    others = [source for source in from_website if source.source_key not in go_files]
    surplus = Counter(map(_slot, others)) - Counter(_slot(s) for s in from_go if s.source_key not in website_files)
    return distinct([*from_go, *(source for source in others if surplus[_slot(source)] or not source.published)])


def _slot(source: Source) -> tuple[object, ...]:
    return source.appeal_code, source.kind, source.published


def _appeal_code(row: WebsiteRow, known: dict[str, bool]) -> str | None:
    """None leaves it to the report's cover: the code is free text, and now and then contradicts the title."""
    typed = row.code.upper()
    in_column = typed if typed in known or OTHER_CODE.fullmatch(typed) else find_appeal_code(typed)
    codes = {code for code in (in_column, find_appeal_code(row.name)) if code}
    return codes.pop() if len(codes) == 1 else None
