"""The description holds its prose, whole and in order, and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.graphics.charts.barcharts import HorizontalBarChart, VerticalBarChart
from reportlab.graphics.charts.piecharts import Pie
from reportlab.graphics.shapes import Drawing, String
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BalancedColumns, ImageAndFlowables, PageBreak, Paragraph, Spacer, Table

from scripts.report_templates import GRID, text
from tests.support.pages import CLOSING, OPENING, Drawn, photo, prose, read, read_between_prose, table, table_figures
from tests.support.reports import pdf

SENTENCES = [
    "The river broke its banks in 14 villages and swept away 120 houses before the warning could be passed on.",
    "Local officials counted 3,400 people who had left their homes for schools and churches on higher ground.",
    "Most wells in the lower valley are under mud, so that families draw their water from open ponds.",
    "Markets have stayed shut since the bridge fell, and the price of maize has doubled in the towns.",
]
LONG = " ".join(SENTENCES * 3)
CAPTION = "Volunteers carry 40 injured people across the river"
BOLD, ITALIC = "Helvetica-Bold", "Helvetica-Oblique"


def justified(words):
    return Paragraph(words, ParagraphStyle("justified", fontSize=10, leading=12, alignment=4, spaceAfter=10))


def written(*labels, size=10, font="Helvetica", height=0):
    def paint(canvas):
        canvas.setFont(font, size)
        for x, y, words in labels:
            canvas.drawString(x, y, words)

    return Drawn(paint, height)


def chart(kind, size):
    drawing, plot = Drawing(500, 200), kind()
    plot.x, plot.y, plot.height = 70, 30, 130
    places, values = ["Ban", "Sorel", "Kito", "Upper Wells"], [340, 125, 60, 210]
    if kind is Pie:
        plot.x, plot.width, plot.data, plot.slices.fontSize = 180, 130, values, size
        plot.labels = [f"{place}, {value}" for place, value in zip(places, values, strict=True)]
    else:
        plot.width, plot.data, plot.categoryAxis.categoryNames = 380, [values], places
        plot.valueAxis.valueMin, plot.barLabelFormat, plot.barLabels.nudge = 0, "%d", 10
        plot.valueAxis.labels.fontSize = plot.categoryAxis.labels.fontSize = plot.barLabels.fontSize = size
    drawing.add(plot)
    for x, legend in ((200, "Cases"), (300, "Deaths")):
        drawing.add(String(x, 175, legend, fontSize=size))
    return drawing


NOT_PROSE = {
    "italic caption": lambda: [photo(500, 90), text(CAPTION, 10, ITALIC)],
    "small caption": lambda: [photo(500, 90), text(f"{CAPTION}.", 8)],
    "plain caption": lambda: [photo(500, 90), text(CAPTION)],
    "plain caption with a credit": lambda: [photo(500, 90), text(f"{CAPTION}. Photo: Exampleland Red Cross")],
    "plain caption with a source": lambda: [photo(500, 90), text(f"{CAPTION}. (Source: Exampleland Red Cross)")],
    "caption over a map": lambda: [text("Map 2: The 12 flooded districts."), photo(500, 90)],
    "captions side by side": lambda: [Table([[photo(200, 80)] * 2, [text(CAPTION, 9, ITALIC)] * 2])],
    "photos in a ruled table": lambda: [Table([[photo(200, 80)] * 2, [text(f"{CAPTION}.")] * 2], style=GRID)],
    "labels on a map": lambda: [photo(500, 150), written((60, 100, "Ban"), (300, 60, "450 displaced")), Spacer(0, 30)],
    "columns": lambda: [chart(VerticalBarChart, 10)],
    "small columns": lambda: [chart(VerticalBarChart, 7)],
    "bars": lambda: [chart(HorizontalBarChart, 10)],
    "pie": lambda: [chart(Pie, 10)],
    "subheading": lambda: [text("Impact on farming", 10, BOLD)],
    "source of a table": lambda: [table("River | Level\nBan | 4.5"), text("Source: Water Office, 12 April")],
    "note under a table": lambda: [table("River | Level\nBan | 4.5"), text("Note: 3 gauges were lost.", 8.5, ITALIC)],
    "table of words": lambda: [
        table("District | Main needs | Access\nBan | Water | By road\nKito | Food | No", "bare")
    ],
    "key figures": lambda: [
        written((20, 40, "12,400"), (200, 40, "31"), size=22, font=BOLD, height=70),
        written((20, 22, "villagers"), (200, 22, "landslides")),
    ],
    "page break": lambda: [PageBreak()],
}


@pytest.mark.parametrize("name", NOT_PROSE)
def test_what_is_not_prose_is_left_out(name):
    reading = read_between_prose(LONG, *NOT_PROSE[name](), LONG)
    assert prose(reading) == f"{OPENING} {LONG} {LONG} {CLOSING}"
    assert not table_figures(reading)


PROSE = {
    "left of a photo": lambda: [ImageAndFlowables(photo(380, 150), [justified(LONG)], imageSide="right")],
    "right of a photo": lambda: [ImageAndFlowables(photo(300, 150), [justified(LONG)], imageSide="left")],
    "under a photo": lambda: [photo(510, 90), text(LONG)],
    "two columns": lambda: [BalancedColumns([justified(LONG)])],
    "three columns": lambda: [BalancedColumns([text(LONG)], nCols=3)],
    "in a frame": lambda: [Table([[text(LONG)]], style=GRID)],
    "in a table beside a photo": lambda: [Table([[text(LONG), [photo(200, 90), text(CAPTION, 8)]]], style=GRID)],
    "beside a table": lambda: [Table([[justified(LONG), table("Deaths | 4\nInjured | 9\nMissing | 2", width=200)]])],
    "beside a bare table": lambda: [Table([[text(LONG), table("Deaths | 4\nInjured | 9", "bare", width=200)]])],
    "in bold": lambda: [text(LONG, 10, BOLD)],
    "in smaller type": lambda: [text(LONG, 9)],
    "in short paragraphs": lambda: [text(sentence) for sentence in SENTENCES * 3],
    "widely spaced": lambda: [Paragraph(LONG, ParagraphStyle("wide", fontSize=10, leading=20))],
}


@pytest.mark.parametrize("name", PROSE)
def test_prose_stays_whole_and_in_order(name):
    reading = read_between_prose(*PROSE[name]())
    assert [sentence.text for sentence in reading.sentences] == [OPENING, *SENTENCES * 3, CLOSING]


@pytest.mark.parametrize("bullet", ["•", "-", "1."])
def test_a_list_of_figures_is_prose(bullet):
    items = ["12 people dead", "340 houses destroyed", "4,000 people displaced"]
    style = ParagraphStyle("item", fontSize=10, leading=13, leftIndent=36, bulletIndent=10)
    reading = read_between_prose(*(Paragraph(item, style, bulletText=bullet) for item in items), Spacer(0, 10))
    assert [(figure.origin, figure.value) for figure in reading.figures] == [
        ("text", 12),
        ("text", 340),
        ("text", 4000),
    ]


@settings(max_examples=25)
@given(st.integers(1, 99_999), st.integers(1, 99), st.sampled_from(["{:,}{} people.", "{:,} people.{}", "{:,}{}."]))
def test_a_footnote_marker_is_no_part_of_a_number(number, marker, ending):
    reading = read_between_prose("The floods displaced " + ending.format(number, f"<super>{marker}</super>"))
    assert reading.sentences[1].text == "The floods displaced " + ending.format(number, "")


@pytest.mark.parametrize(("size", "has_rule"), [(8, False), (8, True), (10, True)])
def test_a_sentence_goes_on_past_footnotes_and_a_page_break(size, has_rule):
    def footnote(canvas):
        canvas.translate(0, 60 - canvas.absolutePosition(0, 0)[1])
        note = text("<super>1</super> The floods of an earlier decade killed 900 people.", size)
        note.wrapOn(canvas, 500, 50)
        note.drawOn(canvas, 0, 0)
        if has_rule:
            canvas.line(0, 18, 144, 18)

    start, end = "The water that came down from the hills in the night destroyed", "120 houses in the lower town."
    reading = read_between_prose(Spacer(0, 380), start, Drawn(footnote), PageBreak(), end)
    assert [sentence.text for sentence in reading.sentences] == [OPENING, f"{start} {end}", CLOSING]
    assert [(figure.value, figure.page) for figure in reading.figures] == [(120, 2)]


@settings(max_examples=20)
@given(st.integers(0, 450), st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=60))
def test_wherever_the_pages_break_the_sentences_are_the_same(space, sentences):
    reading = read(pdf(Spacer(0, space), justified(" ".join(sentences))))
    assert [sentence.text for sentence in reading.sentences] == sentences


def test_a_sentence_about_a_table_is_not_its_caption():
    sentence = "Table 1 below shows where the 31 people died."
    assert prose(read_between_prose(sentence, table("River | Level\nBan | 4.5"))) == f"{OPENING} {sentence} {CLOSING}"
