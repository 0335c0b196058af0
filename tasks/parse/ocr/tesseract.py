"""Run the Tesseract program on a page's image."""

import os
import shutil
import subprocess
import time
from typing import NamedTuple

from tasks.errors import UnreadableReportError
from tasks.limits import MAX_OCR_SECONDS
from tasks.parse.graphics import Box

LANGUAGE_PACKS = ("eng", "fra", "spa")
WORD_LEVEL = "5"


class SeenWord(NamedTuple):
    text: str
    box: Box
    """In pixels."""
    confidence: float
    """From 0 to 100."""


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


class Tesseract:
    """Reads the pages of one report, within one limit of time for them all."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + MAX_OCR_SECONDS
        installed = self._run(["--list-langs"]).split()
        self._languages = "+".join(pack for pack in LANGUAGE_PACKS if pack in installed) or LANGUAGE_PACKS[0]

    def read_lines(self, image: bytes, dpi: int) -> list[list[SeenWord]]:
        """The words of each line, in Tesseract's reading order."""
        table = self._run(["stdin", "stdout", "--dpi", str(dpi), "-l", self._languages, "tsv"], image)
        lines: dict[tuple[str, ...], list[SeenWord]] = {}
        for row in table.splitlines():
            fields = row.split("\t")
            if len(fields) == 12 and fields[0] == WORD_LEVEL and fields[11].strip():
                left, top, width, height = map(int, fields[6:10])
                word = SeenWord(fields[11].strip(), Box(left, top, left + width, top + height), float(fields[10]))
                lines.setdefault(tuple(fields[2:5]), []).append(word)
        return list(lines.values())

    def _run(self, arguments: list[str], image: bytes = b"") -> str:
        try:
            done = subprocess.run(
                ["tesseract", *arguments],
                input=image,
                capture_output=True,
                check=True,
                timeout=max(self._deadline - time.monotonic(), 0.01),
                # Reports are read side by side already, and Tesseract's threads slow each other down.
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            )
        except subprocess.TimeoutExpired as error:
            cause = f"the PDF is a scan, and OCR took longer than the limit of {MAX_OCR_SECONDS} seconds"
            raise UnreadableReportError(cause) from error
        except (subprocess.CalledProcessError, OSError) as error:
            raise UnreadableReportError("the PDF is a scan, and Tesseract failed on it") from error
        return done.stdout.decode(errors="replace")
