"""The command in the background, and the processes that it leaves."""

import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

PROGRAM = Path(sys.executable).with_name("impactlake")
PATIENCE_SECONDS = 240


def uv(*arguments):
    if not shutil.which("uv"):
        pytest.skip("uv is needed to install into a new environment")
    subprocess.run(["uv", "--quiet", *arguments], check=True)


def install(package, folder):
    """Returns the command of a new environment."""
    uv("venv", "--python", sys.executable, folder / "environment")
    uv("--directory", folder, "pip", "install", "--python", folder / "environment", package)
    return folder / "environment" / "bin" / "impactlake"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Started(subprocess.Popen):
    """Its descendants are known by a variable that they inherit, also when it is dead."""

    def __init__(self, command, env=None, **options):
        self._mark = uuid.uuid4().hex
        env = {**(env or os.environ), "STARTED_BY_TEST": self._mark}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        super().__init__(list(map(str, command)), env=env, text=True, start_new_session=True, **options)

    def family(self):
        everyone = psutil.process_iter(["environ"])
        return [one for one in everyone if (one.info["environ"] or {}).get("STARTED_BY_TEST") == self._mark]

    def ended(self):
        """Its output, once it and all its descendants are gone."""
        output = self.communicate(timeout=PATIENCE_SECONDS)
        wait_until(lambda: not self.family())
        return output


@contextmanager
def started(*command, **options):
    with Started(command, **options) as process:
        try:
            yield process
        finally:
            for member in process.family():
                with suppress(psutil.NoSuchProcess):
                    member.kill()
