"""Keep a small lake of this version's format, for the tests to upgrade: `python -m scripts.keep_lake`."""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tasks.lake import Lake
from tasks.load.database import working_database

KEPT = Path(__file__).parents[1] / "tests" / "operations" / "lakes"
OLD_READER = "an-older-one"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lake = Lake(Path(folder, "lake"))
        subprocess.run([Path(sys.executable).with_name("impactlake"), "demo", "--lake", lake.root], check=True)
        with working_database(lake) as database:
            # As an older reader left it, wrong figures included.
            database.execute("update stored.documents set reader_version = ?", [OLD_READER])
            database.execute("update stored.attempts set input_id = ?", [OLD_READER])
            database.execute("update stored.figures set value = 1")
        KEPT.mkdir(exist_ok=True)
        with tarfile.open(KEPT / f"format-{int(lake.format.read_text())}.tar.xz", "w:xz") as archive:
            for path in (lake.format, lake.raw, lake.runs, lake.pcodes, lake.working_database):
                archive.add(path, path.relative_to(lake.root))


if __name__ == "__main__":
    main()
