"""Everything in this folder drives the Chromium on PATH against `live_server`."""

import os
import shutil
from pathlib import Path

import pytest

# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if os.environ.get("DATABASE_URL"):
                item.add_marker(pytest.mark.skip("browser tests run on SQLite only"))
            elif not CHROMIUM and not os.environ.get("CI"):
                item.add_marker(pytest.mark.skip("browser tests need Chromium on PATH"))


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not CHROMIUM:
        pytest.fail("There is no Chromium on PATH, and CI never skips the browser tests.", pytrace=False)
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": ["--disable-gpu", "--disable-quic"]}


@pytest.fixture
def browser_errors(page):
    """Collects script errors, failed loads and whatever the content security policy blocked."""
    errors = []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    return errors
