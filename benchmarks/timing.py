"""Time a whole command, as its user waits for it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

IMPACTLAKE = Path(sys.executable).with_name("impactlake")
REPEATS = 5


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    """Of its largest process."""


def timed(*command: object) -> Timing:
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Timing(time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6))


def typical_seconds(*command: object) -> float:
    return median(timed(*command).seconds for _ in range(REPEATS))


def show(work: str, measured: str, target: str = "") -> None:
    print(f"{work:40}{measured:50}{target and f'target: {target}'}".rstrip(), flush=True)
