import json
import signal
import threading

import psutil

from tasks import workers
from tests.support import hostile_pdfs
from tests.support.lakes import rows, run
from tests.support.processes import PROGRAM, started, wait_until
from tests.support.reports import pdf

PLAN = pdf("The floods killed 12 people.")
CAUSES = "select appeal_code, error from documents"


def busy_worker(processes):
    """One that has used more time than it takes to start."""
    return next((one for one in processes if "spawn_main" in str(one.cmdline()) and one.cpu_times().user > 3), None)


def test_a_pdf_that_eats_memory_costs_only_itself(prefect, go, lake, monkeypatch):
    monkeypatch.setattr(workers, "MAX_WORKER_BYTES", 700_000_000)
    go.add_document("MDRXA001", hostile_pdfs.eats_memory())
    go.add_document("MDRXA002", PLAN, published="2019-01-01")
    assert run(go, lake).exit_code == 0
    assert rows(lake, CAUSES) == [
        ("MDRXA001", "reading took more than the limit of 700 MB of memory"),
        ("MDRXA002", None),
    ]


def test_a_pdf_that_hangs_or_crashes_costs_only_itself(prefect, go, lake, monkeypatch):
    go.add_document("MDRXA001", hostile_pdfs.hangs())
    go.add_document("MDRXA002", PLAN, published="2019-01-01")
    crash = threading.Thread(
        target=lambda: wait_until(lambda: busy_worker(psutil.Process().children())).send_signal(signal.SIGSEGV)
    )
    crash.start()
    assert run(go, lake).exit_code == 0
    assert rows(lake, CAUSES) == [("MDRXA001", "the reader crashed on this file"), ("MDRXA002", None)]

    monkeypatch.setattr(workers, "MAX_READING_SECONDS", 3)
    run(go, lake)
    assert rows(lake, CAUSES)[0] == ("MDRXA001", "reading took longer than the limit of 3 seconds")
    assert len(go.downloads) == 2


def test_a_busy_worker_dies_with_its_parent(tmp_path):
    (tmp_path / "slow.pdf").write_bytes(hostile_pdfs.hangs())
    with started(PROGRAM, "read", tmp_path / "slow.pdf") as process:
        worker = wait_until(lambda: busy_worker(process.family()))
        process.kill()
        process.ended()
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_input_past_a_limit_is_refused_and_long_runs_are_read_under_a_cap_on_memory_and_time(tmp_path):
    with (tmp_path / "1 large.pdf").open("wb") as file:
        file.truncate(5_000_000_000)
    (tmp_path / "2 pages.pdf").write_bytes(hostile_pdfs.many_pages())
    (tmp_path / "3 long.txt").write_text("Two people died. " * 100_000)
    (tmp_path / "4 digits.txt").write_text("1" * 200_000 + " people died. Three houses were destroyed.")
    (tmp_path / "5 sentence.txt").write_text("and the water rose over the fields " * 6_000 + "and 4 people died.")
    capped = 'ulimit -d 1500000; ulimit -t 60; exec "$@"'  # kilobytes, and seconds of processor time
    with started("sh", "-c", capped, "-", PROGRAM, "read", tmp_path, "--format", "jsonl", "--workers", 1) as process:
        readings = list(map(json.loads, process.ended()[0].splitlines()))
    assert [reading["document"]["error"] for reading in readings] == [
        "the file is larger than the limit of 100 MB",
        "the PDF has more than the limit of 2,000 pages",
        "the text is longer than the limit of 1,000,000 characters",
        None,
        None,
    ]
    assert [[figure["value"] for figure in reading["figures"]] for reading in readings[3:]] == [[3], [4]]
