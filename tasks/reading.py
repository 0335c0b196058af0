"""Parse, split, extract and classify, as one pure function: a file in, records out."""

from collections.abc import Iterator
from dataclasses import fields

from tasks.classify.model import THRESHOLD, shipped_classifier
from tasks.documents import document_row, unread
from tasks.errors import UnreadableReportError
from tasks.extract.cover import cover_mentions
from tasks.extract.mentions import paragraph_mentions
from tasks.extract.scope import with_scope_in_report
from tasks.extract.tables.report import table_mentions
from tasks.extract.timing import Timeline, timeline_of
from tasks.limits import MAX_TEXT_CHARACTERS
from tasks.parse.ocr.doubt import is_misread
from tasks.parse.pdf import parse_pdf
from tasks.parse.plain_text import parse_text
from tasks.records import Document, Figure, Mention, Paragraph, ParsedReport, Reading, Report, Sentence, content_id
from tasks.sentences.fingerprint import fingerprint
from tasks.sentences.language import UNKNOWN, language_of, sentence_language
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
    sentences: list[Sentence] = []
    located: list[Located] = []
    for paragraph in parsed.paragraphs:
        for sentence, mentions in _read_paragraph(paragraph, document, len(sentences), language, timeline):
            sentences.append(sentence)
            located += mentions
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


def _read_paragraph(
    paragraph: Paragraph, document: Document, first_position: int, language: str, timeline: Timeline
) -> Iterator[tuple[Sentence, list[Located]]]:
    spans = list(split_sentences(paragraph.text))
    texts = [paragraph.text[start:end] for start, end in spans]
    found = zip(spans, texts, paragraph_mentions(texts, language, timeline), strict=True)
    for position, ((start, _), text, mentions) in enumerate(found, start=first_position):
        probability = _probability(text, language)
        sentence = Sentence(
            sentence_id=content_id(document.document_id, position, text),
            document_id=document.document_id,
            position=position,
            page=paragraph.page_at(start),
            text=text,
            is_impact=None if probability is None else probability >= THRESHOLD,
            probability=probability,
            fingerprint=fingerprint(text),
        )
        yield sentence, [(m, sentence.sentence_id, paragraph.page_at(start + m.char_start)) for m in mentions]


def _probability(sentence: str, language: str) -> float | None:
    if language == UNKNOWN:
        return None
    return round(shipped_classifier().probability(sentence, sentence_language(sentence, language)), 4)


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
