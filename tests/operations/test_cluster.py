"""A real Dask scheduler and two workers, each a process in a folder of its own."""

import os
import re
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from tasks.history import last_runs
from tasks.lake import Lake
from tests.support.hostile_pdfs import eats_memory
from tests.support.lakes import all_rows, run
from tests.support.processes import PROGRAM, started, wait_until
from tests.support.reports import pdf

distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
DASK = PROGRAM.with_name("dask")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def cluster(folder, workers):
    with ExitStack() as stack:
        scheduler = stack.enter_context(started(DASK, "scheduler", "--port", 0, *LOOPBACK, cwd=folder))
        address = next(found[1] for line in scheduler.stderr if (found := re.search(r"Scheduler at: +(\S+)", line)))
        own = {"cwd": folder, "env": os.environ | {"TMPDIR": str(folder)}}
        processes = [
            stack.enter_context(started(DASK, "worker", address, "--nthreads", 1, *LOOPBACK, **own))
            for _ in range(workers)
        ]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(workers)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=processes, client=client)


def kill(process):
    for member in process.family():
        member.kill()


def fill(go, reports):
    go.most_rows = 100
    for number in range(reports):
        data = pdf(f"The floods killed {20 + number} people. In Ban, 40 houses were destroyed.")
        go.add_document(f"MDRXA00{number % 5}", data, published=f"2019-05-{number % 28 + 1:02}")


def background_run(go, lake, prefect, address):
    command = [PROGRAM, "run", "--lake", lake.root, "--api-url", go.api_url]
    return started(*command, env=os.environ | {"PREFECT_API_URL": prefect, "IMPACTLAKE_DASK_ADDRESS": address})


def has_work(dask):
    return all(dask.client.processing().values())


def test_the_rows_equal_a_local_runs_though_a_worker_is_killed(prefect, go, lake, tmp_path):
    fill(go, 40)
    go.add_document("MDRXA001", eats_memory())
    go.add_document("MDRXA002", b"%PDF-1.4 and nothing else %%EOF")
    local = Lake(tmp_path / "local")
    run(go, local)
    with cluster(tmp_path, workers=2) as dask, background_run(go, lake, prefect, dask.address) as process:
        wait_until(lambda: has_work(dask))
        kill(dask.workers[0])
        _, errors = process.ended()
        assert (process.returncode, errors) == (0, "")
        assert len(dask.client.nthreads()) == 1
    assert all_rows(lake) == all_rows(local)
    assert [last_runs(lake, 1)[0][count] for count in ("parsed", "failed")] == [40, 2]


def test_a_lost_scheduler_ends_the_run_and_fails_no_report(prefect, go, lake, tmp_path):
    fill(go, 8)
    with cluster(tmp_path, workers=1) as dask, background_run(go, lake, prefect, dask.address) as process:
        wait_until(lambda: has_work(dask))
        dask.client.close()
        kill(dask.scheduler)
        _, errors = process.ended()
    assert (process.returncode, errors) == (1, f"Error: lost the Dask scheduler at {dask.address}\n")
    assert "downloaded 0.\nRead 8 reports: 8 parsed" in run(go, lake).stdout


@pytest.mark.usefixtures("prefect")
def test_a_scheduler_that_is_not_there_is_named(go, lake, closed_api_url, monkeypatch):
    monkeypatch.setattr("flows.cluster.CONNECT_SECONDS", 1)
    address = closed_api_url.replace("http", "tcp").removesuffix("/api/v2/")
    result = run(go, lake, "--dask-address", address)
    assert result.exit_code == 1 and f"cannot reach the Dask scheduler at {address}" in result.stderr


def test_a_worker_needs_the_same_reader_and_is_sent_the_lakes_model(tmp_path):
    from flows.cluster import cluster_readers
    from tasks.cluster_worker import read_on_worker
    from tasks.errors import ImpactlakeError
    from tasks.records import Report, Source

    report = Report(Source("text"), text="The council met on Monday.")
    model = tmp_path / "taught.json"
    model.write_text('{"adjustments": {"council": 50}, "answers": {}}')
    with cluster(tmp_path, workers=1) as dask, cluster_readers(dask.address, model) as readers:
        model.unlink()
        [reading] = readers.read([report])
        assert reading.sentences[0].is_impact and reading.document.reader_version.endswith("+taught")
        with pytest.raises(ImpactlakeError, match="install the same impactlake"):
            dask.client.submit(read_on_worker, report, "another", None).result()
        dask.client.shutdown()
        dask.workers[0].ended()
        assert not list(tmp_path.glob("impactlake-*"))
