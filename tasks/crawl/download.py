"""Fetch the PDFs of catalogue rows."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import requests

from tasks.crawl.http import CONNECTIONS, cause_of
from tasks.limits import MAX_FILE_BYTES, TOO_LARGE, is_pdf
from tasks.records import Report, Source

CHUNK_BYTES = 256 * 1024


def download_all(session: requests.Session, sources: list[Source]) -> list[Report]:
    """A report for each source; one that could not be fetched has the cause as its source's `error`."""
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        return list(threads.map(lambda source: _download(session, source), sources))


def _download(session: requests.Session, source: Source) -> Report:
    try:
        data = _body(session, str(source.url))
    except requests.RequestException as error:
        return Report(replace(source, error=f"the download failed: {cause_of(error)}"))
    except ValueError:
        return Report(replace(source, error="the download failed: the address is not valid"))
    if data is None:
        return Report(replace(source, error=TOO_LARGE))
    if not is_pdf(data):
        return Report(replace(source, error="the download is not a PDF"))
    return Report(replace(source, sha256=hashlib.sha256(data).hexdigest()), data)


def _body(session: requests.Session, url: str) -> bytes | None:
    """None if it is too large."""
    with session.get(url, stream=True) as response:
        response.raise_for_status()
        body = bytearray()
        for chunk in response.iter_content(CHUNK_BYTES):
            body += chunk
            if len(body) > MAX_FILE_BYTES:
                return None
        return bytes(body)
