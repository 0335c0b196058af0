import os
import signal
import socket

import pytest
from hypothesis import settings

from tasks.lake import Lake
from tests.support.go_stand_in import GoStandIn
from tests.support.processes import install, uv
from tests.support.shared import ROOT

# A shell ignores Ctrl-C for its background jobs, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def closed_api_url():
    """An address on loopback that is ours, and where nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/api/v2/"


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory, closed_api_url):
    """No test can reach IFRC or HDX, or the user's lake or Prefect server."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("IMPACTLAKE_", "PREFECT_API_", "PREFECT_PROFILE")):
                patch.delenv(name)
        patch.setenv("IMPACTLAKE_API_URL", closed_api_url)
        patch.setenv("IMPACTLAKE_PCODES", "")
        patch.setenv("IMPACTLAKE_LISTING_URL", "")
        patch.setenv("IMPACTLAKE_LAKE", str(tmp_path_factory.mktemp("default") / "lake"))
        patch.setenv("PREFECT_HOME", str(tmp_path_factory.mktemp("prefect")))
        yield


@pytest.fixture(scope="session")
def prefect():
    """One real Prefect server for all flows, since each takes ten seconds to start."""
    from flows.server import prefect_server

    with prefect_server() as url:
        yield url


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The command, from a wheel in an environment of its own."""
    folder = tmp_path_factory.mktemp("installed")
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return install(next(folder.glob("*.whl")), folder)


@pytest.fixture
def webhook(go, monkeypatch):
    """The alerts that a run sends."""
    monkeypatch.setenv("IMPACTLAKE_WEBHOOK_URL", f"{go.origin}/hook/secret-path")
    return go.alerts


@pytest.fixture
def lake(tmp_path):
    return Lake(tmp_path / "lake")


@pytest.fixture
def go():
    with GoStandIn() as server:
        yield server
