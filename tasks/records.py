"""The typed records that stages hand each other. Field names are the tables' column names."""

import hashlib
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from tasks.vocabulary import FigureStatus, Kind, Origin, Precision, Qualifier, Scope, Template


def content_id(*parts: object) -> str:
    """An id that depends on its parts alone, so the same input gives the same rows in any order."""
    return hashlib.sha256("\x1f".join(map(str, parts)).encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Appeal:
    """An operation, as the catalogue describes it."""

    appeal_code: str
    name: str | None
    iso3: str | None
    country: str | None
    hazard: str | None
    operation_start: date | None
    go_event_id: int | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """Where a report came from: a row of the catalogue, or a file or record that a user added."""

    source_key: str
    appeal_code: str | None = None
    title: str | None = None
    kind: Kind | None = None
    published: date | None = None
    iso3: str | None = None
    url: str | None = None
    sha256: str | None = None
    error: str | None = None
    disaster_date: date | None = None
    """What a cover would give, for a text that has none."""


@dataclass(frozen=True, slots=True)
class Report:
    """A report to be read. It is a PDF unless it has `text`; a source with an error has nothing to read."""

    source: Source
    data: bytes = field(default=b"", repr=False)
    suffix: str = ".pdf"
    text: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    page_starts: tuple[tuple[int, int], ...] = ()
    """The offset at which each page's part begins, and that page's number."""

    def page_at(self, offset: int) -> int | None:
        return next((page for start, page in reversed(self.page_starts) if start <= offset), None)


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    text: str
    """With its line breaks."""
    page: int


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    rows: list[list[Cell]]
    """All of one length: a merged cell stands in every place that it covers."""


@dataclass(frozen=True, slots=True)
class Cover:
    appeal_code: str | None = None
    kind: Kind | None = None
    published: date | None = None
    disaster_date: date | None = None
    glide: str | None = None
    affected: Paragraph | None = None
    """The cell that counts the people affected, with its label."""
    targeted: str | None = None
    title: str | None = None
    """The line that names the disaster, such as "Rwanda: Floods"."""


@dataclass(frozen=True, slots=True)
class ParsedReport:
    paragraphs: list[Paragraph]
    cover: Cover = field(default_factory=Cover)
    template: Template | None = None
    tables: list[Table] = field(default_factory=list)
    doubtful_numbers: frozenset[tuple[int, str]] = frozenset()
    """The page and the digits of each number that OCR may have misread."""


@dataclass(frozen=True, slots=True)
class Document:
    document_id: str
    appeal_code: str | None
    title: str | None
    kind: Kind | None
    published: date | None
    disaster_date: date | None
    url: str | None
    sha256: str | None
    language: str | None
    template: Template | None
    glide: str | None
    status: str
    error: str | None
    reader_version: str
    cover_title: str | None = None
    iso3: str | None = None
    hazard: str | None = None
    storm_name: str | None = None
    start_date: date | None = None
    start_precision: Precision | None = None
    end_date: date | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    sentence_id: str
    document_id: str
    position: int
    page: int | None
    text: str
    fingerprint: str
    is_impact: bool | None = None
    probability: float | None = None


@dataclass(frozen=True, slots=True)
class Mention:
    """A quantity of harm as one piece of text states it."""

    quote: str
    char_start: int
    char_end: int
    subject: str
    effect: str
    subgroup: str | None
    value: float | None
    low: float | None
    high: float | None
    unit: str
    qualifier: Qualifier
    status: FigureStatus
    scope: Scope
    place: str | None
    as_of: date | None
    confidence: float


@dataclass(frozen=True, slots=True)
class Figure(Mention):
    """A mention, with its place in a document."""

    figure_id: str
    document_id: str
    sentence_id: str | None
    origin: Origin
    page: int | None
    is_preliminary: bool
    """It follows words such as "initial reports"."""
    is_revision: bool
    """Its words make it the toll that now holds."""
    is_overall: bool
    """Its words make it the whole event's."""
    is_increment: bool
    """It counts only what is new."""
    is_addend: bool = False
    """It and its report's other addends of the same thing do not overlap, and add up to the whole."""


@dataclass(frozen=True, slots=True)
class NamedPlace:
    """A place that a report says was hit or, with `figure_id`, that a figure is stated for."""

    place_id: str
    document_id: str
    sentence_id: str | None
    figure_id: str | None
    written: str
    kind: str | None
    """ "district", "province" and the like, in the singular."""
    is_minor_kind: bool
    """In most countries that kind is admin level 2."""
    is_major_kind: bool
    """In most countries that kind is admin level 1."""
    is_below_areas: bool
    """A village, a camp or the like, which may share its name with an area."""
    key: str
    sound: str
    part_keys: tuple[str, ...]
    country: str | None
    """Its ISO3 code, if it is a country's name."""
    is_evident: bool
    """The words around it show a place; otherwise it is one only if the list of areas has it."""
    table_number: int | None
    """Of the table in which it heads a row or column."""
    is_nested: bool
    """Its figure is given as a share of another place's."""
    probability: float
    """That the disaster hit it."""


@dataclass(frozen=True, slots=True)
class AreaName:
    """One spelling of an area in OCHA's list."""

    iso3: str
    admin_level: int
    pcode: str
    name: str
    parent_pcode: str | None
    spelling: str
    key: str
    sound: str
    is_part: bool
    """It is only the beginning or the end of the name."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A row of the lake's corrections.csv."""

    line: int
    appeal_code: str
    subject: str
    effect: str
    unit: str
    action: Literal["override", "reject"]
    wrong_value: float | None
    right_value: float | None
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    """All that one report gave."""

    source: Source
    document: Document
    sentences: list[Sentence]
    figures: list[Figure]
    places: list[NamedPlace] = field(default_factory=list)
