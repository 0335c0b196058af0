"""KILL_POINTS=50 tries that many; the default is a few."""

import os
import random
import shutil
import signal
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from tasks.history import last_runs
from tasks.lake import Lake
from tests.support.go_stand_in import GoStandIn
from tests.support.lakes import all_rows, parquet_rows, run
from tests.support.processes import PROGRAM, started, wait_until
from tests.support.reports import pdf
from tests.support.shared import ROOT

KILL_POINTS = int(os.environ.get("KILL_POINTS", 3))
REPORTS = 28  # more than a batch


@pytest.fixture(scope="module")
def nights(prefect, tmp_path_factory):
    """A lake with three releases, and the night that follows, undisturbed."""
    folder = tmp_path_factory.mktemp("nights")
    earlier = Lake(folder / "earlier")
    with GoStandIn() as go:
        go.most_rows = 100
        go.add_document("MDRXA001", pdf("The floods killed 12 people."))
        for name in ("Floods", "Great floods", "Exampleland: Floods"):
            go.appeals[0]["name"] = name
            run(go, earlier)
        for number in range(REPORTS):
            data = pdf(f"The floods killed {20 + number} people. Yesterday 40 houses were destroyed.", kind="update")
            go.add_document(f"MDRXA00{number % 5}", data, "Operations Update", f"2019-05-{number + 1:02}")
        go.add_document("MDRXA002", data, "Operations Update", "2019-04-30")  # the same file, listed earlier
        night = SimpleNamespace(go=go, earlier=earlier, env=os.environ | {"PREFECT_API_URL": prefect})
        later = copy_of(earlier, folder / "later")
        output, _ = killed_run(night, later, 0, 0)
        night.writes, night.before, night.after = int(output.split()[-1]), all_rows(earlier), all_rows(later)
        assert len(night.after["documents"]) == REPORTS + 1
        yield night


def copy_of(lake, folder):
    return Lake(shutil.copytree(lake.root, folder, symlinks=True))


def run_arguments(go, lake):
    return ["run", "--lake", lake.root, "--api-url", go.api_url, "--workers", 1]


def killed_run(night, lake, step, seconds):
    command = [sys.executable, "-m", "tests.support.killed_run", step, seconds, *run_arguments(night.go, lake)]
    with started(*command, env=night.env, cwd=ROOT) as process:
        output = process.ended()
    assert process.returncode == (-signal.SIGKILL if step else 0), output
    return output


def assert_recovers(night, lake):
    assert all_rows(lake) in (night.before, night.after)
    assert parquet_rows(lake) == all_rows(lake)
    stored = len(list(lake.raw.glob("??/*.json"))) - 1
    read = sum(run["read"] for run in last_runs(lake, 9)) - 1
    night.go.requests.clear()
    assert run(night.go, lake).exit_code == 0
    assert all_rows(lake) == parquet_rows(lake) == night.after
    assert len(night.go.downloads) == REPORTS + 1 - stored
    assert last_runs(lake, 1)[0]["read"] <= REPORTS + 1 - read
    assert not list(lake.root.rglob(".partial-*"))
    assert len(list(lake.releases.iterdir())) == 3


@pytest.mark.parametrize("seed", range(KILL_POINTS))
def test_a_killed_run_leaves_one_state_and_the_next_ends_the_job(nights, tmp_path, seed):
    chance = random.Random(seed)
    # Most writes are downloads, so the last ones, which publish, get a third of the points. A delay reaches the
    # moments between writes: reading, and DuckDB's transactions.
    step = chance.randint(nights.writes - 110 if seed % 3 == 0 else 1, nights.writes - 10)
    lake = copy_of(nights.earlier, tmp_path / "lake")
    killed_run(nights, lake, step, chance.uniform(0, 3) if seed % 3 == 1 else 0)
    assert_recovers(nights, lake)


ON_A_SMALL_DISK = """
set -e; room=$1 lake=$2; shift 2
mv "$lake" "$lake.kept"; mkdir "$lake"
mount -t tmpfs -o size=$(( $(du -sk "$lake.kept" | cut -f1) + 200 ))k none "$lake"; cp -a "$lake.kept/." "$lake"
mount -o remount,size=$(( $(df -k --output=used "$lake" | tail -1) + room ))k "$lake"
status=0; "$@" || status=$?
cp -a "$lake" "$lake.after"; exit $status
"""


# Kilobytes; the night needs more than any of these.
@pytest.mark.parametrize("room", [2_000, *random.Random(0).sample(range(0, 3_000, 4), KILL_POINTS // 5)])
def test_a_full_disk_is_one_line_and_the_next_run_ends_the_job(nights, tmp_path, room):
    own_mounts = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*own_mounts, "true"]).returncode:
        pytest.skip("a small disk needs a mount namespace")
    lake = copy_of(nights.earlier, tmp_path / "lake")
    script = ["sh", "-c", ON_A_SMALL_DISK, "-", room, lake.root, PROGRAM, *run_arguments(nights.go, lake)]
    with started(*own_mounts, *script, env=nights.env) as process:
        _, errors = process.ended()
    assert (process.returncode, errors.count("\n")) == (1, 1), errors
    assert "No space left" in errors
    assert_recovers(nights, Lake(tmp_path / "lake.after"))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_leaves_no_process_and_no_lock(prefect, go, lake, webhook, tmp_path, stop):
    """With a temporary server of its own, a worker, and a download that never ends."""
    go.most_rows = 100
    paths = [go.add_document("MDRXA001", pdf("12 people died."), published=f"2019-05-{n:02}") for n in range(1, 27)]
    go.faults[paths[0]] = lambda request: threading.Event().wait(300)
    (temporary := tmp_path / "tmp").mkdir()
    with started(PROGRAM, *run_arguments(go, lake), env=os.environ | {"TMPDIR": str(temporary)}) as process:
        wait_until(lambda: any(run["read"] for run in last_runs(lake, 1)))
        commands = " ".join(word for member in process.family() for word in member.cmdline())
        assert "flows.local_server" in commands
        assert "spawn_main" in commands
        second = run(go, lake)
        assert second.exit_code == 1
        assert f"another run is using the lake {lake.root} (run, process {process.pid} on " in second.stderr

        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)  # a terminal tells the whole group
        _, errors = process.ended()
    assert list(temporary.iterdir()) == []
    go.faults.clear()
    result = run(go, lake)
    assert "Listed 26 reports, downloaded 1.\nRead 1 report" in result.stdout
    if stop == signal.SIGINT:
        assert (process.returncode, errors.strip()) == (1, "Aborted!")
    else:
        assert "was killed" in webhook[-1]["text"]
