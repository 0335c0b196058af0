"""Real reports and texts. They are not ours to ship, so the tests that need them skip without them."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not (SHARED / "data").is_dir(), reason="the real reports in ../shared are absent")
