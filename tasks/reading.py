"""Parse, split, extract, classify and locate, as one pure function: a file in, records out."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from tasks.classify.findings import Finding, find
from tasks.classify.model import Classifier, load_classifier
from tasks.classify.side_hazards import without_side_hazards
from tasks.classify.tally import with_addends
from tasks.documents import document_row, unread
from tasks.errors import UnreadableReportError
from tasks.extract.analysis import analyse
from tasks.extract.cover import cover_mentions
from tasks.extract.event.hazard import hazard_and_storm
from tasks.extract.event.period import period_of
from tasks.extract.figures import figure_row, settled
from tasks.extract.tables.report import table_mentions
from tasks.extract.timing import Timeline, timeline_of
from tasks.limits import MAX_TEXT_CHARACTERS, TOO_LONG
from tasks.locate.headings import headed_places
from tasks.locate.named import ReadSentence, figure_places, prose_places, table_places
from tasks.parse.ocr.doubt import is_misread
from tasks.parse.pdf import parse_pdf
from tasks.parse.plain_text import parse_text
from tasks.records import Document, Figure, Paragraph, ParsedReport, Reading, Report, Sentence, Source, content_id
from tasks.sentences.fingerprint import fingerprint
from tasks.sentences.language import UNKNOWN, language_of
from tasks.sentences.split import split_sentences


class Piece(NamedTuple):
    """A sentence, and where in the description it starts."""

    sentence: Sentence
    paragraph: Paragraph
    paragraph_number: int
    start: int


def read_report(report: Report, lake_model: Path | None = None) -> Reading:
    source = report.source
    try:
        parsed = _parse(report)
    except UnreadableReportError as error:
        return unread(source, str(error), error.status)
    if not (parsed.paragraphs or parsed.tables):
        cause = "the description is empty" if parsed.template else "no heading of a disaster description was found"
        return Reading(source, document_row(source, parsed, "no_section", cause), [], [])

    text = "\n".join(paragraph.text for paragraph in parsed.paragraphs)
    document = document_row(source, parsed, "parsed", language=language_of(text))
    pieces = _split(parsed.paragraphs, document)
    if document.language == UNKNOWN:
        return Reading(source, document, [piece.sentence for piece in pieces], [])
    timeline = timeline_of(text, document.disaster_date, document.published)
    return _interpret(source, document, parsed, pieces, timeline, load_classifier(lake_model))


def _parse(report: Report) -> ParsedReport:
    if report.text is None:
        return parse_pdf(report.data)
    if len(report.text) > MAX_TEXT_CHARACTERS:
        raise UnreadableReportError(TOO_LONG)
    if not report.text.strip():
        raise UnreadableReportError("the text is empty", status="no_text")
    return parse_text(report.text)


def _split(paragraphs: list[Paragraph], document: Document) -> list[Piece]:
    pieces: list[Piece] = []
    for number, paragraph in enumerate(paragraphs):
        for start, end in split_sentences(paragraph.text):
            text, position = paragraph.text[start:end], len(pieces)
            sentence_id = content_id(document.document_id, position, text)
            page = paragraph.page_at(start)
            sentence = Sentence(sentence_id, document.document_id, position, page, text, fingerprint(text))
            pieces.append(Piece(sentence, paragraph, number, start))
    return pieces


def _interpret(
    source: Source,
    document: Document,
    parsed: ParsedReport,
    pieces: list[Piece],
    timeline: Timeline,
    classifier: Classifier,
) -> Reading:
    language, document_id = str(document.language), document.document_id
    texts = [piece.sentence.text for piece in pieces]
    analyses = analyse(texts, language, timeline, document.iso3)
    title = parsed.cover.title or source.title
    findings = without_side_hazards(find(analyses, classifier), title)
    read = [
        ReadSentence(replace(sentence, is_impact=finding.is_impact, probability=finding.probability), analysis, finding)
        for (sentence, *_), analysis, finding in zip(pieces, analyses, findings, strict=True)
    ]

    described = [mention for finding in findings for mention in finding.mentions]
    on_cover = cover_mentions(parsed.cover, described, language, timeline)
    cover_page = parsed.cover.affected.page_at(0) if parsed.cover.affected else None
    in_prose = _prose_figures(pieces, findings, headed_places(analyses, [piece.paragraph_number for piece in pieces]))
    outside_tables = settled([*in_prose, *(figure_row(m, document_id, "cover", cover_page) for m in on_cover)])
    outside_tables = with_addends(outside_tables, analyses, findings)
    cells = table_mentions(parsed.tables, described, language, timeline)
    numbered = [
        *((figure, None) for figure in outside_tables),
        *((figure_row(c.mention, document_id, "table", c.page, number=n), c.table) for n, c in enumerate(cells)),
    ]
    numbered = [(figure, table) for figure, table in numbered if not is_misread(figure, parsed.doubtful_numbers)]

    impact_tables = sorted({cell.table for cell in cells if cell.mention.status == "observed"})
    places = [
        *prose_places(read),
        *table_places(document_id, [parsed.tables[number] for number in impact_tables], language),
        *figure_places(numbered, language),
    ]
    hazard, storm_name = hazard_and_storm(title, analyses)
    document = replace(document, hazard=hazard, storm_name=storm_name)
    return Reading(
        source,
        replace(document, **asdict(period_of(analyses, timeline))),
        [sentence for sentence, _, _ in read],
        [figure for figure, _ in numbered],
        list({place.place_id: place for place in places}.values()),
    )


def _prose_figures(pieces: list[Piece], findings: list[Finding], headings: list[str | None]) -> list[Figure]:
    return [
        figure_row(
            replace(mention, place=mention.place or heading),
            sentence.document_id,
            "text",
            paragraph.page_at(start + mention.char_start),
            sentence.sentence_id,
            number,
        )
        for (sentence, paragraph, _, start), finding, heading in zip(pieces, findings, headings, strict=True)
        for number, mention in enumerate(finding.mentions)
    ]
