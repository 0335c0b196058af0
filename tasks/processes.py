"""End a child process when its parent has died, even by `kill -9`, or when it takes too much memory."""

import multiprocessing
import os
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess

import psutil

ORPHANED, OUT_OF_MEMORY = 70, 71
WATCH_SECONDS = 0.05


def watch_this_process(most_bytes: float = float("inf")) -> None:
    """Does nothing in a process that `multiprocessing` did not start."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_watch, args=[parent, most_bytes], daemon=True).start()


def _watch(parent: BaseProcess, most_bytes: float) -> None:
    process = psutil.Process()
    while parent.is_alive() and process.memory_info().rss <= most_bytes:
        parent.join(WATCH_SECONDS)
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(OUT_OF_MEMORY if parent.is_alive() else ORPHANED)
