import pytest

from tasks.parse.ocr.doubt import doubtful_numbers
from tasks.parse.ocr.tesseract import SeenWord, is_installed
from tests.support.pages import CLOSING, OPENING, in_short, prose, read, scanned, table
from tests.support.reports import pdf

needs_tesseract = pytest.mark.skipif(not is_installed(), reason="Tesseract is not installed")
TOLL = "The floods killed 31 people and destroyed 1,480 houses."
DISTRICTS = "District | People affected | Houses damaged\nBan | 4,500 | 310\nSorel | 2,300 | 145\nTotal | 6,800 | 455"


@needs_tesseract
@pytest.mark.parametrize(("look", "tilt"), [("ruled", 0), ("bare", 0), ("ruled", -2)])
def test_a_scan_reads_like_its_original(look, tilt):
    original = pdf(OPENING, TOLL, table(DISTRICTS, look), CLOSING)
    reading = read(scanned(original, tilt=tilt))
    assert prose(reading) == f"{OPENING} {TOLL} {CLOSING}"
    assert in_short(reading) == in_short(read(original)) != []
    assert [figure.value for figure in reading.figures if figure.origin == "text"] == [31, 1480]


@needs_tesseract
def test_a_scanned_legend_over_two_numbers_is_no_table():
    reading = read(scanned(pdf(OPENING, table("Cases | Deaths\n3500 | 300", "bare"), CLOSING)))
    assert (prose(reading), reading.figures) == (f"{OPENING} {CLOSING}", [])


def test_without_tesseract_the_status_says_what_would_help(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    document = read(scanned(pdf(TOLL), dpi=50)).document
    assert document.status == "no_text"
    assert "installing Tesseract" in document.error


@pytest.mark.parametrize(
    ("word", "confidence", "doubted"),
    [("1,480", 96, []), ("1,480", 60, ["1,480"]), ("1O5", 96, ["1", "5"]), ("719’", 96, ["719"]), ("(31),", 96, [])],
)
def test_a_number_that_may_be_misread_is_doubted(word, confidence, doubted):
    assert list(doubtful_numbers([SeenWord(word, None, confidence)])) == doubted
