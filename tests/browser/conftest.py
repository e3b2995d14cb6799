"""Everything in this folder drives the Chromium on PATH against `live_server`."""

import os
import shutil
from pathlib import Path

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from playwright.sync_api import Browser, Locator, expect

from tests.characters.seat import BRAND, Seat, make_character

# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

expect.set_options(timeout=15_000)  # Other tests share the CPUs.

# The first draws no window around each page, and is much the quickest.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
# Fewer processes to start, and to pass messages between.
SWITCHES = [
    "--disable-gpu",
    "--disable-quic",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
]

ACTIONS = ["check", "click", "fill", "press", "press_sequentially", "select_option", "set_input_files"]
_GET_READY = """async () => {
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  if (typeof lastTap !== "undefined") lastTap.write(null);
}"""
_NO_FADE = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(".toast { animation: none }");"""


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
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": SWITCHES}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """A service worker would still be fetching pages when a test's database is emptied."""
    return {**browser_context_args, "service_workers": "block"}


@pytest.fixture(autouse=True)
def static_files_from_the_site(monkeypatch):
    """`live_server` would send them itself, with no leave to cache them, so that each page asked for them all again."""
    monkeypatch.setattr(StaticFilesHandler, "_should_handle", lambda handler, path: False)


@pytest.fixture(autouse=True)
def toasts_without_a_fade(monkeypatch):
    """It would have the page painted sixty times a second, for seconds after every tap."""
    new_context = Browser.new_context

    def without_the_fade(browser, **options):
        (context := new_context(browser, **options)).add_init_script(_NO_FADE)
        return context

    monkeypatch.setattr(Browser, "new_context", without_the_fade)


@pytest.fixture(autouse=True)
def at_a_persons_pace(monkeypatch):
    """Playwright is quicker than a person: it would act before a page's scripts have run, and click in double taps.

    Tests of double taps use the mouse or the touchscreen.
    """

    def once_ready(act):
        def paced(locator, *arguments, **options):
            locator.wait_for(state="attached")
            locator.page.evaluate(_GET_READY)
            return act(locator, *arguments, **options)

        return paced

    for action in ACTIONS:
        monkeypatch.setattr(Locator, action, once_ready(getattr(Locator, action)))


@pytest.fixture
def browser_errors(page):
    """Collects script errors, failed loads and whatever the content security policy blocked."""
    errors = []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    return errors


@pytest.fixture
def questions(page):
    """The kinds of the browser's own prompts, such as "Leave site?". Each is answered with no."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    return asked


@pytest.fixture
def visit(live_server, page, alice, alice_client):
    """Opens a page of a new character of Alice's, and gives her seat at it on a second device."""
    cookie = alice_client.cookies["sessionid"]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])

    def open_page(view, figure=BRAND, /, **changes):
        seat = Seat(alice_client, make_character(alice, figure, **changes).pk)
        page.goto(f"{live_server.url}{seat.url}{view}")
        expect(page.locator("#act")).to_have_attribute("data-htmx-powered", "true")
        return seat

    return open_page
