import os
import shutil
from pathlib import Path

import pytest

QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic "
    "--no-first-run"
)


@pytest.fixture(scope="session")
def finished_run():
    if not os.environ.get("SVMIR_RUN"):
        pytest.skip("needs a finished run: set SVMIR_RUN to the folder that holds its results/")
    return Path(os.environ["SVMIR_RUN"]).resolve()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture(scope="module")
def visit(browser):
    """Open a file offline. Any complaint in the console, or any request, fails the module."""
    contexts, complaints = [], []

    def visit(path, width=1280, **options):
        size = {"width": width, "height": 800}
        contexts.append(browser.new_context(offline=True, viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on(
            "request", lambda request: request.is_navigation_request() or complaints.append(request)
        )
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not complaints
