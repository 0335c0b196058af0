"""Make docs/report.png from an invented lake: python -m scripts.draw_report_picture (needs Chromium on PATH)"""

import io
import random
import shutil
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.report_templates import Draft, draw
from tasks.export.publish import publish
from tasks.export.report.page import write_report
from tasks.history import RunRecord
from tasks.lake import Lake
from tasks.load.database import working_database
from tasks.load.inputs import load_inputs
from tasks.load.models import build_models
from tasks.load.upsert import upsert_appeals, upsert_readings
from tasks.locate.pcodes import read_pcodes
from tasks.reading import read_report
from tasks.records import Appeal, Reading, Report, Source, content_id
from tasks.vocabulary import Kind

PICTURE = Path(__file__).parent.parent / "docs" / "report.png"
COUNTRIES = ["Exampleland", "Testonia", "Fablestan", "Mockovia", "Sample Islands", "Dummark"]
HAZARDS = ["Flood", "Cyclone", "Flash Flood", "Landslide", "Earthquake"]
KINDS: list[Kind] = ["plan", "update", "final"]
PCODES = PICTURE.parent.parent / "impactlake" / "demo" / "reports" / "pcodes.csv"
WIDTH = 1360


def invent(number: int, chance: random.Random) -> tuple[Appeal, list[Reading]]:
    [country] = chance.choices(COUNTRIES, [8, 6, 4, 3, 2, 1])
    [hazard] = chance.choices(HAZARDS, [9, 5, 3, 2, 1])
    start = date(2008, 1, 1) + timedelta(days=chance.triangular(0, 6500, 5500))
    letter = "ABCDEF"[COUNTRIES.index(country)]
    code = f"MDRX{letter}{number:03}"
    name = f"{country}: {hazard}"
    readings = []
    for step, (kind, text) in enumerate(zip(KINDS, descriptions(hazard.lower(), start, chance), strict=True)):
        published = start + timedelta(days=6 + 40 * step**2)
        file = f"{code}-{kind}.pdf"
        source = Source(
            file, code, file, kind, published, url=f"https://reports.example/{file}", sha256=content_id(file)
        )
        readings.append(read_report(Report(source, draw(Draft("epoa", code, name, kind, published, start, [text])))))
    return Appeal(code, name, f"X{letter}{letter}", country, hazard, start), readings


def descriptions(hazard: str, start: date, chance: random.Random) -> Iterator[str]:
    dead, displaced, houses = chance.randint(4, 60), chance.randint(400, 9000), chance.randint(40, 900)
    yield (
        f"On {start.day} {start:%B %Y}, a {hazard} killed {dead} people and destroyed {houses} houses "
        "in Dummyvale, Mockford and Sampleton districts. "
        f"About {round(displaced, -2):,} people were displaced."
    )
    yield f"The death toll has risen to {dead * 2}, and {displaced * 2:,} people have been displaced. " + chance.choice(
        ["", f"In all, {displaced:,} households were affected."]
    )
    yield f"The authorities confirmed {dead * 2 - 3} deaths, and {houses + 57} houses were destroyed. " + chance.choice(
        ["", f"The {hazard} affected {displaced * 7:,} people.", f"The {hazard} affected {displaced * 5:,} people."]
    )


def fill(lake: Lake) -> None:
    chance = random.Random(1)
    operations = [invent(number, chance) for number in range(1, 161)]
    with lake.locked(), working_database(lake) as database:
        upsert_appeals(database, [appeal for appeal, _ in operations])
        upsert_readings(database, [reading for _, readings in operations for reading in readings])
        load_inputs(database, read_pcodes(PCODES.read_bytes()), [])
        RunRecord("add").save(lake, "done")
        publish(database, lake, build_models(database), "invented")


def photograph(page_file: Path) -> Image.Image:
    """The overview, and below it the newest event."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": WIDTH, "height": 706})
        page.goto(page_file.as_uri())
        top = Image.open(io.BytesIO(page.screenshot()))
        page.locator("#events a").first.click()
        page.wait_for_selector("#quotes")
        bottom = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    picture = Image.new("RGB", (WIDTH, top.height + 8 + bottom.height), "slategray")
    picture.paste(top)
    picture.paste(bottom, (0, top.height + 8))
    return picture


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        invented, report = Lake(Path(folder, "lake")), Path(folder, "report.html")
        fill(invented)
        write_report(invented, report)
        photograph(report).quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            PICTURE, optimize=True
        )
