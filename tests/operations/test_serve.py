import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tasks.history import last_runs
from tests.support.lakes import rows
from tests.support.processes import PROGRAM, started, wait_until
from tests.support.reports import pdf
from tests.support.shared import ROOT

PREFECT = Path(sys.executable).with_name("prefect")
EVERY_TEN_SECONDS = "* * * * * */10"
QUICK = {"PREFECT_RUNNER_POLL_FREQUENCY": "1", "PREFECT_SERVER_ANALYTICS_ENABLED": "false", "DO_NOT_TRACK": "1"}


def listed(url, kind):
    return requests.post(f"{url}/{kind}/filter", json={}, timeout=60).json()


def done(lake):
    return [run for run in last_runs(lake, 99) if run["outcome"] == "done"]


@pytest.fixture(scope="module")
def real_server(tmp_path_factory):
    """`prefect server start`, and the environment that names it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/api"
    env = os.environ | QUICK | {"PREFECT_HOME": str(tmp_path_factory.mktemp("home")), "PREFECT_API_URL": url}

    def answers():
        try:
            return requests.get(f"{url}/health", timeout=60).ok
        except requests.ConnectionError:
            return False

    with started(PREFECT, "server", "start", "--no-ui", "--port", port, env=env, stdout=None, stderr=None):
        wait_until(answers)
        yield url, env


def test_a_scheduled_run_of_the_installed_package_publishes(installed, real_server, go, lake, tmp_path):
    url, env = real_server
    env = {name: value for name, value in env.items() if not name.startswith(("PYTHON", "PREFECT_LOGGING"))}
    env |= {"IMPACTLAKE_API_TOKEN": "0123secret4567"}
    go.add_document("MDRXA001", pdf("The floods killed 12 people."))
    options = ["--lake", "lake", "--api-url", go.api_url, "--workers", 1, "--cron", EVERY_TEN_SECONDS]
    with started(installed, "serve", *options, env=env, cwd=tmp_path) as serve:
        wait_until(lambda: serve.poll() is not None or listed(url, "artifacts"))
        (deployment,) = listed(url, "deployments")
        serve.terminate()
        output, errors = serve.ended()
    assert (serve.returncode, errors) == (0, "")
    assert "downloaded 1, read 1, parsed 1" in output
    assert rows(lake, "select people_dead from event_impacts") == [(12,)]
    assert deployment["global_concurrency_limit"]["limit"] == 1
    assert {each["schedule"]["cron"]: each["parameters"] for each in deployment["schedules"]} == {
        EVERY_TEN_SECONDS: {},
        "30 4 * * 0": {"sweep": True},
    }
    assert "0123secret4567" not in str([deployment, listed(url, "flow_runs"), listed(url, "logs"), output])


def test_a_work_pool_runs_prefect_yaml(real_server, go, lake):
    _, env = real_server
    env = env | {"IMPACTLAKE_LAKE": str(lake.root), "IMPACTLAKE_API_URL": go.api_url, "IMPACTLAKE_WORKERS": "1"}
    go.add_document("MDRXA001", pdf("The floods killed 12 people."))
    for arguments in [
        "work-pool create impactlake --type process",
        "--no-prompt deploy --all --prefect-file deployments/prefect.yaml",
        "deployment run impactlake/pooled --param sweep=true",
        "worker start --pool impactlake --run-once",
    ]:
        subprocess.run([PREFECT, *arguments.split()], env=env, cwd=ROOT, check=True, timeout=400)
    assert rows(lake, "select command, parsed from runs") == [("sweep", 1)]


def test_serve_starts_its_own_server_and_goes_on_after_being_killed_in_a_run(go, lake):
    go.faults[go.add_document("MDRXA001", pdf("The floods killed 12 people."))] = lambda request: request.rfile.read()
    options = ["--lake", lake.root, "--api-url", go.api_url, "--workers", 1, "--sweep-cron", EVERY_TEN_SECONDS]
    with started(PROGRAM, "serve", *options, "--port", 0, env=os.environ | QUICK) as serve:
        assert re.search(r"on http://127\.0\.0\.1:\d+/api", serve.stdout.readline())
        wait_until(lambda: go.downloads)
        serve.kill()
        serve.ended()
    go.faults.clear()
    with started(PROGRAM, "serve", *options, "--port", 0, env=os.environ | QUICK) as serve:
        assert wait_until(lambda: done(lake))[0]["command"] == "sweep"
        os.killpg(serve.pid, signal.SIGINT)
        _, errors = serve.ended()
    assert (serve.returncode, errors) == (0, "")
    assert rows(lake, "select people_dead from event_impacts") == [(12,)]


def test_a_lost_server_gets_one_line(lake):
    env = os.environ | QUICK | {"PREFECT_CLIENT_MAX_RETRIES": "0"}
    with started(PROGRAM, "serve", "--lake", lake.root, "--port", 0, env=env) as serve:
        url = re.search(r"http://\S+/api", serve.stdout.readline())[0]
        # The runner's first poll makes the deployment ready.
        wait_until(lambda: listed(url, "deployments")[0]["status"] == "READY")
        (server,) = (member for member in serve.family() if "flows.local_server" in member.cmdline())
        server.kill()
        assert serve.ended() == ("", f"Error: lost the Prefect server at {url}, so no run is scheduled\n")
    assert serve.returncode == 1
