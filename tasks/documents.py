"""A report's row in `documents`. Apart from reading.py, so that recording a failure loads no model."""

import hashlib
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tasks.countries import country_of_report
from tasks.records import Document, ParsedReport, Reading, Source, content_id

APPEAL_CODE = re.compile(r"(?<![A-Z])M[DG]R ?(?:S\d{4,5}|[A-Z]{2} ?\d{3}|\d{5})", re.IGNORECASE)
READER_PARTS = (
    "parse/**/*.py",
    "sentences/*.py",
    "extract/**/*.py",
    "extract/*.npz",
    "classify/*.*",
    "locate/*.py",
    "wordlists/*",
    "*.py",
)
READER_LIBRARIES = ("pypdfium2", "pdfplumber", "spacy")


def find_appeal_code(text: str) -> str | None:
    match = APPEAL_CODE.search(text)
    return match.group().replace(" ", "").upper() if match else None


@cache
def reader_version() -> str:
    """A hash of the code, word lists, model and libraries that turn a file into rows."""
    paths = sorted(path for part in READER_PARTS for path in Path(__file__).parent.glob(part))
    libraries = " ".join(map(version, READER_LIBRARIES)).encode()
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths) + libraries).hexdigest()[:12]


def document_row(
    source: Source, parsed: ParsedReport, status: str, error: str | None = None, language: str | None = None
) -> Document:
    """What the catalogue or the user says comes before what the cover says."""
    cover = parsed.cover
    appeal_code = source.appeal_code or cover.appeal_code or find_appeal_code(source.title or "")
    return Document(
        document_id=content_id(appeal_code, source.sha256 or source.source_key),
        appeal_code=appeal_code,
        title=source.title,
        kind=source.kind or cover.kind,
        published=source.published or cover.published,
        disaster_date=source.disaster_date or cover.disaster_date,
        url=source.url,
        sha256=source.sha256,
        language=language,
        template=parsed.template,
        glide=cover.glide,
        cover_title=cover.title,
        iso3=source.iso3 or country_of_report(appeal_code, cover.glide, cover.title),
        status=status,
        error=error,
        reader_version=reader_version(),
    )


def unread(source: Source, cause: str, status: str = "failed") -> Reading:
    return Reading(source, document_row(source, ParsedReport([]), status, cause), [], [])
