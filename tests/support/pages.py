"""Things to put on a page, and what the reader makes of them."""

from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image as Pixels
from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, Image, Paragraph, Table

from tasks.reading import read_report
from tasks.records import Report, Source
from tests.support.reports import pdf

OPENING = "Heavy rain fell on the northern valleys for a week, and the rivers rose faster than anyone could remember."
CLOSING = "The water has begun to fall, but the roads to the upper valleys are expected to stay shut for some time."
ALL = (0, 0), (-1, -1)
LOOKS = {
    "ruled": [("GRID", *ALL, 0.5, colors.black)],
    "level rules": [("LINEBELOW", *ALL, 0.5, colors.black)],
    "shaded": [("ROWBACKGROUNDS", *ALL, [colors.lightgrey, colors.whitesmoke]), ("VALIGN", *ALL, "MIDDLE")],
    "bare": [("VALIGN", *ALL, "TOP")],
}


def table(drawing, look="ruled", align=0, width=510, **options):
    """Rows are lines and cells are parted by "|". "<" merges a cell with the one to its left, "^" with that above."""
    rows = [[cell.strip() for cell in line.split("|")] for line in drawing.strip().splitlines()]
    spans = {}
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell == "<":
                spans[max(i for i in range(x) if row[i] != "<"), y] = x, y
            elif cell == "^":
                spans[x, max(i for i in range(y) if rows[i][x] != "^")] = x, y
    styles = [ParagraphStyle("cell", fontSize=9, leading=11, alignment=side) for side in (0, align)]
    cells = [[Paragraph("" if c in "<^" else c, styles[x > 0]) for x, c in enumerate(row)] for row in rows]
    style = [*LOOKS[look], *(("SPAN", *span) for span in spans.items())]
    return Table(cells, width / len(rows[0]), style=style, spaceAfter=14, **options)


def photo(width, height):
    data = BytesIO()
    Pixels.fromarray(np.random.default_rng(0).integers(0, 220, (20, 20), dtype=np.uint8)).save(data, "PNG")
    return Image(data, width, height)


class Drawn(Flowable):
    """Whatever `paint` draws on the canvas, from the bottom left of the room that it takes."""

    def __init__(self, paint, height=0):
        super().__init__()
        self.paint, self.height = paint, height

    def draw(self):
        self.paint(self.canv)


def scanned(data, dpi=200, tilt=0):
    with pypdfium2.PdfDocument(data) as document:
        pages = [page.render(scale=dpi / 72, grayscale=True).to_pil() for page in document]
    first, *others = (page.rotate(tilt, Pixels.Resampling.BICUBIC, fillcolor="white") for page in pages)
    output = BytesIO()
    first.save(output, "PDF", resolution=dpi, save_all=True, append_images=others)
    return output.getvalue()


def read(data):
    return read_report(Report(Source("file:test", "MDRXA001", sha256="0" * 64), data))


def read_between_prose(*parts):
    return read(pdf(OPENING, *parts, CLOSING))


def prose(reading):
    return " ".join(sentence.text for sentence in reading.sentences)


def table_figures(reading):
    return [figure for figure in reading.figures if figure.origin == "table"]


def in_short(reading):
    """The tables' observed figures, as "people.dead=3" for a total, "…@Ban" for a place and "…@" for another part."""
    return [
        f"{f.subject}.{f.effect}={f.value:.12g}{'' if f.unit == 'count' else f.unit}"
        + (f"@{f.place or ''}" if f.scope == "part" else "")
        for f in table_figures(reading)
        if f.status == "observed"
    ]
