"""Parse, split, extract and classify, as one pure function: a file in, records out."""

from dataclasses import fields

from tasks.classify.findings import find
from tasks.documents import document_row, unread
from tasks.errors import UnreadableReportError
from tasks.extract.analysis import analyse
from tasks.extract.cover import cover_mentions
from tasks.extract.scope import with_scope_in_report
from tasks.extract.tables.report import table_mentions
from tasks.extract.timing import Timeline, timeline_of
from tasks.limits import MAX_TEXT_CHARACTERS
from tasks.parse.ocr.doubt import is_misread
from tasks.parse.pdf import parse_pdf
from tasks.parse.plain_text import parse_text
from tasks.records import Document, Figure, Mention, Paragraph, ParsedReport, Reading, Report, Sentence, content_id
from tasks.sentences.fingerprint import fingerprint
from tasks.sentences.language import UNKNOWN, language_of
from tasks.sentences.split import split_sentences

# A mention, with its sentence's id (none on the cover) and its page.
Located = tuple[Mention, str | None, int | None]


def read_report(report: Report) -> Reading:
    source = report.source
    try:
        parsed = _parse(report)
    except UnreadableReportError as error:
        return unread(source, str(error), error.status)
    if not (parsed.paragraphs or parsed.tables):
        cause = "the description is empty" if parsed.template else "no heading of a disaster description was found"
        return Reading(source, document_row(source, parsed, "no_section", cause), [], [])

    text = "\n".join(paragraph.text for paragraph in parsed.paragraphs)
    language = language_of(text)
    document = document_row(source, parsed, "parsed", language=language)
    timeline = timeline_of(text, document.disaster_date, document.published)
    sentences, located = _read_prose(parsed.paragraphs, document, language, timeline)
    described = [mention for mention, _, _ in located]
    if cell := parsed.cover.affected:
        located += [(m, None, cell.page_at(0)) for m in cover_mentions(parsed.cover, described, language, timeline)]
    in_tables = table_mentions(parsed.tables, described, language, timeline)
    figures = [*_figures(located, document), *_table_figures(in_tables, document)]
    return Reading(source, document, sentences, [f for f in figures if not is_misread(f, parsed.doubtful_numbers)])


def _parse(report: Report) -> ParsedReport:
    if report.text is None:
        return parse_pdf(report.data)
    if len(report.text) > MAX_TEXT_CHARACTERS:
        raise UnreadableReportError(f"the text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters")
    if not report.text.strip():
        raise UnreadableReportError("the text is empty", status="no_text")
    return parse_text(report.text)


def _read_prose(
    paragraphs: list[Paragraph], document: Document, language: str, timeline: Timeline
) -> tuple[list[Sentence], list[Located]]:
    pieces = [(p, start, p.text[start:end]) for p in paragraphs for start, end in split_sentences(p.text)]
    texts = [text for _, _, text in pieces]
    findings = [] if language == UNKNOWN else find(analyse(texts, language, timeline))
    sentences: list[Sentence] = []
    located: list[Located] = []
    for position, (paragraph, start, text) in enumerate(pieces):
        finding = findings[position] if findings else None
        sentence = Sentence(
            sentence_id=content_id(document.document_id, position, text),
            document_id=document.document_id,
            position=position,
            page=paragraph.page_at(start),
            text=text,
            is_impact=finding.is_impact if finding else None,
            probability=finding.probability if finding else None,
            fingerprint=fingerprint(text),
        )
        sentences.append(sentence)
        if finding:
            located += [(m, sentence.sentence_id, paragraph.page_at(start + m.char_start)) for m in finding.mentions]
    return sentences, located


def _figures(located: list[Located], document: Document) -> list[Figure]:
    scoped = with_scope_in_report([mention for mention, _, _ in located])
    return [
        Figure(
            **{field.name: getattr(mention, field.name) for field in fields(Mention)},
            figure_id=content_id(
                sentence_id or document.document_id, mention.char_start, mention.subject, mention.effect
            ),
            document_id=document.document_id,
            sentence_id=sentence_id,
            origin="text" if sentence_id else "cover",
            page=page,
        )
        for mention, (_, sentence_id, page) in zip(scoped, located, strict=True)
    ]


def _table_figures(mentions: list[tuple[Mention, int]], document: Document) -> list[Figure]:
    # Two cells can have the same quote, so the position is part of the id, as it is for a sentence.
    return [
        Figure(
            **{field.name: getattr(mention, field.name) for field in fields(Mention)},
            figure_id=content_id(document.document_id, "table", position, mention.quote, mention.char_start),
            document_id=document.document_id,
            sentence_id=None,
            origin="table",
            page=page,
        )
        for position, (mention, page) in enumerate(mentions)
    ]
