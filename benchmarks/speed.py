"""PDF to figures against the bare text of the same files: python -m benchmarks.speed FOLDER_OF_PDFS"""

import io
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pdfplumber
import pypdfium2

from tasks.reading import read_report
from tasks.records import Report, Source


def figures(data: bytes) -> object:
    return read_report(Report(Source("timed"), data))


def pdfplumber_text(data: bytes) -> object:
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        return [page.extract_text() for page in pdf.pages]


def pypdfium2_text(data: bytes) -> object:
    with pypdfium2.PdfDocument(data) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def seconds_a_report(read: Callable[[bytes], object], files: list[bytes]) -> float:
    """One pass, so that no cache has met a file before. The first file only loads the libraries and models."""
    read(files[0])
    started = time.perf_counter()
    for data in files[1:]:
        read(data)
    return (time.perf_counter() - started) / len(files[1:])


if __name__ == "__main__":
    pdfs = [path.read_bytes() for path in sorted(Path(sys.argv[1]).glob("*.pdf"))]
    times = {read.__name__: seconds_a_report(read, pdfs) for read in (figures, pypdfium2_text, pdfplumber_text)}
    for name, seconds in times.items():
        print(f"{name:16}{seconds * 1000:8.0f} ms a report{seconds / times['figures']:8.1f} times our time")
