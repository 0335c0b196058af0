"""What impactlake is measured against."""

import io
import time
from collections.abc import Callable

import pdfplumber
import pypdfium2

EMPTY_FLOW = """
from flows.server import prefect_server
from prefect import flow
with prefect_server():
    flow(lambda: None, name="empty")()
"""


def pdfplumber_text(data: bytes) -> object:
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        return [page.extract_text() for page in pdf.pages]


def pypdfium2_text(data: bytes) -> object:
    with pypdfium2.PdfDocument(data) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def seconds_a_report(read: Callable[[bytes], object], pdfs: list[bytes]) -> float:
    """In this process, and once for each distinct file: a copy takes as long as its original."""
    read(min(pdfs, key=len))  # loads the libraries
    started = time.perf_counter()
    for data in pdfs:
        read(data)
    return (time.perf_counter() - started) / len(pdfs)
