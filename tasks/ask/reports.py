"""The reports that a question is put to: files, or those of the lake."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tasks.ask.asking import AskedReport, AskedSentence
from tasks.crawl.local_files import find_files, local_reports
from tasks.export.filters import Filters, choose_events
from tasks.export.query import FETCHED_AT_ONCE, current_release, read_only
from tasks.lake import Lake
from tasks.records import Reading
from tasks.sql_files import sql_file
from tasks.workers import start_readers


def file_reports(paths: Sequence[Path], workers: int) -> Iterator[AskedReport]:
    files = find_files(paths)
    with start_readers(min(workers, len(files))) as readers:
        yield from map(_asked_report, readers.read(local_reports(files)))


def _asked_report(reading: Reading) -> AskedReport:
    document = reading.document
    if document.language != "en":
        return AskedReport(document.document_id, document.title, None, error=document.error)
    others = defaultdict(list)
    for figure in reading.figures:
        if figure.status != "observed" and figure.value is not None:
            others[figure.sentence_id].append(figure.value)
    sentences = [AskedSentence(own.text, own.page, others[own.sentence_id]) for own in reading.sentences]
    return AskedReport(document.document_id, document.title, sentences, document.disaster_date, document.published)


def lake_reports(lake: Lake, filters: Filters, appeals: Sequence[str], limit: int | None) -> Iterator[AskedReport]:
    with read_only(current_release(lake)) as database:
        choose_events(database, filters)
        database.execute(sql_file("ask/reports.sql"), {"appeals": list(appeals), "limit": limit})
        while rows := database.fetchmany(FETCHED_AT_ONCE):
            for document_id, name, sentences, *dates in rows:
                yield AskedReport(document_id, name, sentences and [AskedSentence(*own) for own in sentences], *dates)
