"""Every command's time, beside its peers' in the same run."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from benchmarks import peers
from benchmarks.archive import Archive, copy_of
from benchmarks.timing import IMPACTLAKE, Timing, show, timed, typical_seconds
from flows.server import prefect_server
from impactlake.commands.export import FORMATS
from tasks import lexicon
from tasks.extract import clues
from tasks.extract.tables import labels
from tasks.history import last_runs
from tasks.lake import Lake
from tasks.locate import keys
from tasks.reading import read_report
from tasks.records import Reading, Report, Source

READ_REPORTS = 200
REPORTS_AN_APPEAL = 2.5
WORD_CACHES = (lexicon.fold, clues._term_clues, labels.read_label, keys.place_key)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pcodes", required=True, type=click.Path(exists=True, dir_okay=False), help="OCHA's list of areas.")
@click.option("--reports", default=1000, show_default=True, help="In the small run; the large one has ten times as many.")
def main(folder: Path, pcodes: str, reports: int) -> None:
    """Time each command on copies of the PDFs in FOLDER. It needs their size 13 times --reports over in TMPDIR."""
    os.environ.update(IMPACTLAKE_PCODES=pcodes, IMPACTLAKE_LISTING_URL="", IMPACTLAKE_DASK_ADDRESS="")
    pdfs = [path.read_bytes() for path in sorted(folder.glob("*.pdf"))]
    plumber = peers.seconds_a_report(peers.pdfplumber_text, pdfs)
    with tempfile.TemporaryDirectory() as scratch:
        time_read(pdfs, plumber, Path(scratch))
        countries = [read_afresh(pdf).document.iso3 for pdf in pdfs]
        small = time_small_run(pdfs, countries, plumber, reports, Path(scratch))
        lake = Path(scratch, "large")
        with Archive(pdfs, countries, int(10 * reports / REPORTS_AN_APPEAL)) as archive:
            archive.add_reports(10 * reports)
            large, _ = run(archive, lake)
            measured = f"{large.seconds:.0f} s, {large.seconds / small:.1f} times as long, {large.megabytes:,.0f} MB"
            show(f"run, {10 * reports:,} reports", measured, "11 times, 1,500 MB")
            time_later_nights(archive, lake)
        time_published(lake, Path(scratch))


def read_afresh(pdf: bytes) -> Reading:
    for cache in WORD_CACHES:
        cache.cache_clear()
    return read_report(Report(Source("timed"), pdf))


def time_read(pdfs: list[bytes], plumber: float, scratch: Path) -> None:
    pdfium = peers.seconds_a_report(peers.pypdfium2_text, pdfs)
    show("bare text, a report", f"pdfplumber {plumber * 1000:,.0f} ms, pypdfium2 {pdfium * 1000:.0f} ms")
    copies = scratch / "copies"
    copies.mkdir()
    for number in range(READ_REPORTS):
        (copies / f"{number}.pdf").write_bytes(copy_of(pdfs, number))
    by_command = timed(IMPACTLAKE, "read", copies, "--workers", 1, "--format", "jsonl").seconds / READ_REPORTS
    afresh = peers.seconds_a_report(read_afresh, pdfs)
    for work, each in {f"read, {READ_REPORTS} reports, one worker": by_command, "  in process, with no word cached": afresh}.items():
        measured = f"{each * 1000:.0f} ms each, {plumber / each:.1f} x pdfplumber, {pdfium / each:.2f} x pypdfium2"
        show(work, measured, "25 x, 1 x")
    cold, spacy = typical_seconds(IMPACTLAKE, "read", copies / "2.pdf"), import_seconds("spacy")
    show("read, one report, cold", f"{cold:.2f} s, {cold - spacy:+.2f} s on importing spaCy", "+1 s")


def time_small_run(pdfs: list[bytes], countries: list[str | None], plumber: float, reports: int, scratch: Path) -> float:
    with Archive(pdfs, countries, int(reports / REPORTS_AN_APPEAL)) as archive:
        archive.add_reports(reports)
        (two, with_two), (_, with_one) = run(archive, scratch / "two"), run(archive, scratch / "one", workers=1)
    measured = f"{two.seconds:.0f} s, {plumber * reports / two.seconds:.1f} x pdfplumber, {two.megabytes:,.0f} MB"
    show(f"run, {reports:,} reports, two workers", measured, "25 x")
    stages = with_two["stage_seconds"]
    show("  its flow", f"{with_two['seconds']:.0f} s: downloading {stages['download']:.0f}, reading {stages['read']:.0f}")
    show("  reading, two workers against one", f"{with_one['stage_seconds']['read'] / stages['read']:.2f} x", "1.7 x")
    return two.seconds


def time_later_nights(archive: Archive, lake: Path) -> None:
    # On a server that is up already: starting one takes longer than these nights, and varies by seconds.
    with prefect_server() as url:
        os.environ["PREFECT_API_URL"], archive.requests = url, 0
        empty = typical_seconds(sys.executable, "-c", peers.EMPTY_FLOW)
        quiet, record = run(archive, lake)
        work = f"{archive.requests} requests, {record['downloaded']} downloaded, {record['read']} read"
        show("a night with nothing new", work, "100, 0, 0")
        show("", f"{quiet.seconds:.1f} s, {quiet.seconds - empty:+.1f} s on an empty flow", "+5 s")
        archive.add_reports(10)
        busy, record = run(archive, lake)
        publishing = record["stage_seconds"]["check"] + record["stage_seconds"]["publish"]
        show("10 new reports: build, check, publish", f"{publishing:.1f} s of {busy.seconds:.1f} s", "5 s")
        del os.environ["PREFECT_API_URL"]


def time_published(lake: Path, scratch: Path) -> None:
    os.environ["IMPACTLAKE_LAKE"] = str(lake)
    for name in FORMATS:
        export = timed(IMPACTLAKE, "export", "--format", name, "--out", scratch / name)
        show(f"export, {name}", f"{export.seconds:.1f} s", "5 s")
    show("report", f"{timed(IMPACTLAKE, 'report', '--out', scratch / 'page.html').seconds:.1f} s", "5 s")
    show("check", f"{timed(IMPACTLAKE, 'check').seconds:.1f} s")
    duckdb = import_seconds("duckdb")
    for arguments in (["--help"], ["status"], ["query", "select hazard, sum(people_dead) from event_impacts group by 1"]):
        seconds = typical_seconds(IMPACTLAKE, *arguments)
        show(arguments[0], f"{seconds:.2f} s, {seconds - duckdb:+.2f} s on importing duckdb", "+0.3 s")


def run(archive: Archive, lake: Path, workers: int = 2) -> tuple[Timing, dict[str, Any]]:
    timing = timed(IMPACTLAKE, "run", "--api-url", archive.api_url, "--lake", lake, "--workers", workers)
    [record] = last_runs(Lake(lake), 1)
    return timing, record


def import_seconds(module: str) -> float:
    return typical_seconds(sys.executable, "-c", f"import {module}")


if __name__ == "__main__":
    main()
