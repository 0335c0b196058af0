"""Small reports, and the quickest ways to read them."""

import hashlib
from datetime import date
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from scripts.report_templates import Draft, draw
from tasks.reading import read_report
from tasks.records import Report, Source


def pdf(*paragraphs, code="MDRXA001", kind="plan", **options):
    return draw(
        Draft("epoa", code, "Exampleland: Floods", kind, date(2019, 4, 19), date(2019, 4, 14), list(paragraphs)),
        **options,
    )


def one_page(words):
    output = BytesIO()
    canvas = Canvas(output)
    canvas.drawString(72, 700, words)
    canvas.save()
    return output.getvalue()


def reading(text, code="MDRXA001", kind=None, published=None):
    sha256 = hashlib.sha256(f"{text}{kind}{published}".encode(errors="replace")).hexdigest()
    source = Source(f"file:{sha256}", code, "test", kind, published and date.fromisoformat(published), sha256=sha256)
    return read_report(Report(source, text=text))


def observed(text):
    """The observed figures of a text, as "people.dead=3"."""
    return sorted(
        f"{figure.subject}.{figure.effect}={'?' if figure.value is None else format(figure.value, '.12g')}"
        for figure in reading(text).figures
        if figure.status == "observed"
    )
