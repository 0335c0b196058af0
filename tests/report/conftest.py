import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.lakes import command


# Playwright keeps an event loop running, which must be gone before another module starts Prefect.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def write_page():
    def write(lake):
        out = lake.root.parent / "pages" / "impacts.html"
        result = command("report", "--lake", lake.root, "--out", out)
        assert result.exit_code == 0, result.stderr
        return out.as_uri()

    return write


@pytest.fixture
def page(browser):
    """A tab with no network. The test fails if the page logs an error, or asks for anything but itself."""
    with browser.new_context(offline=True, timezone_id="America/Lima") as context:
        page, faults, requested = context.new_page(), [], set()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requested.add(request.url.partition("#")[0]))
        yield page
    assert faults == []
    assert len(requested) == 1
