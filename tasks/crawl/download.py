"""Choose which of the listed reports to ask for, and fetch them into raw/."""

import hashlib
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from threading import Event

import requests

from tasks.backoff import is_due
from tasks.crawl import raw_store
from tasks.crawl.catalogue import Catalogue
from tasks.crawl.http import CONNECTIONS, Answer, TooLargeError, cause_of, fetch
from tasks.crawl.raw_store import StoredRow, row_id
from tasks.lake import Lake
from tasks.limits import TOO_LARGE, is_pdf
from tasks.records import Report
from tasks.settings import Selection

# Some servers append a web page to a file.
PDF_END_BYTES = 65_536
VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


@dataclass(frozen=True, slots=True)
class Download:
    row: StoredRow
    """As raw/ now has it."""
    is_news: bool
    """False for a known file that is unchanged, or that could not be asked for again."""
    error: str | None = None


def plan_downloads(lake: Lake, stored: dict[str, StoredRow], listed: Catalogue, chosen: Selection) -> list[StoredRow]:
    """New reports, then failed ones, which so hold up nothing, and in a sweep all others.

    A known file that is listed under another name or date gets a new row, in raw/ and in `stored`, and no download.
    """
    appeals = {appeal.appeal_code: appeal for appeal in listed.appeals}
    new, failed, known = [], [], []
    for source in listed.sources:
        row = stored.get(row_id(source))
        if not row:
            new.append(StoredRow(source, appeals.get(source.appeal_code or "")))
        elif row.source.error:
            if chosen.sweep or chosen.appeals or is_due(row.failures, row.stored_at):
                failed.append(replace(row, source=source))
        else:
            if (described := replace(source, sha256=row.source.sha256)) != row.source:
                row = stored[row_id(source)] = raw_store.store_row(lake, replace(row, source=described))
            known.append(row)
    return [*new, *failed, *(known if chosen.sweep else [])][: chosen.limit]


def download_all(session: requests.Session, lake: Lake, rows: list[StoredRow], stopped: Event) -> list[Download]:
    """Each file is stored as soon as it is whole. Returns nothing once `stopped` is set."""
    # Its threads are daemons, so a silent server does not hold up Ctrl-C.
    with ThreadPool(CONNECTIONS) as threads:
        downloads = threads.map_async(lambda row: _download(session, lake, row), rows, chunksize=1)
        while not downloads.ready():
            if stopped.is_set():
                return []
            downloads.wait(0.1)
        return downloads.get()


def _download(session: requests.Session, lake: Lake, row: StoredRow) -> Download:
    has_file = raw_store.stored_report(lake, row) is not None
    answer = _fetch_pdf(session, str(row.source.url), row.validators if has_file else {})
    if isinstance(answer, str):
        if row.source.sha256:
            return Download(row, is_news=False, error=answer)  # what disappears upstream stays in the lake
        failure = replace(row, source=replace(row.source, error=answer), failures=row.failures + 1)
        return Download(raw_store.store_row(lake, failure), is_news=True, error=answer)
    source = replace(row.source, sha256=hashlib.sha256(answer.body).hexdigest())
    if answer.status == requests.codes.not_modified:
        return Download(row, is_news=False)
    validators = {asked: answer.headers[told] for told, asked in VALIDATORS.items() if told in answer.headers}
    is_news = not has_file or source != row.source
    if is_news or validators != row.validators:
        row = raw_store.store(lake, Report(source, answer.body), row.appeal, validators)
    return Download(row, is_news)


def _fetch_pdf(session: requests.Session, url: str, validators: dict[str, str]) -> Answer | str:
    """The answer, or the cause of the failure."""
    try:
        answer = fetch(session, url, headers=validators)
    except TooLargeError:
        return TOO_LARGE
    except requests.RequestException as error:
        return f"the download failed: {cause_of(error)}"
    except ValueError:
        return "the download failed: the address is not valid"
    if validators and answer.status == requests.codes.not_modified:
        return answer
    if not is_pdf(answer.body):
        return "the download is not a PDF"
    # Without a Content-Length, only this tells a dropped connection from the file's end.
    if b"%%EOF" not in answer.body.rstrip(b"\0")[-PDF_END_BYTES:]:
        return "the download is corrupt or cut off: the PDF has no end"
    return answer
