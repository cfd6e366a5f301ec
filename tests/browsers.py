"""Headless Chromium, and a way to serve an app to it.

A test module takes the fixtures with `from browsers import browser, page  # noqa: F401`.
"""

import contextlib
import os
import shutil
import threading

import pytest

# Without these Chromium calls home at every start.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}


@contextlib.contextmanager
def chromium():
    """The Chromium on PATH, else Playwright's own. Only CI treats having none as a failure."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        candidates = (*names, playwright.chromium.executable_path)
        path = next(filter(None, map(shutil.which, candidates)), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
        with contextlib.closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as it:
            yield it


@pytest.fixture(scope="module")
def browser():
    # Playwright's blocking API keeps an event loop running, which async tests cannot share,
    # so the browser lives no longer than its module.
    with chromium() as running:
        yield running


@contextlib.contextmanager
def visiting(browser, **options):
    """A page in a new profile. A script error, a blocked resource or an alert fails the test."""
    problems = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def on_dialog(dialog):
        problems.append(f"{dialog.type}: {dialog.message}")
        dialog.dismiss()

    settings = {"viewport": DESKTOP, "locale": "en-GB", "reduced_motion": "reduce", **options}
    with contextlib.closing(browser.new_context(**settings)) as context:
        context.on("weberror", lambda event: problems.append(str(event.error)))
        context.on("console", on_console)
        context.on("dialog", on_dialog)
        yield context.new_page()
    assert not problems


@pytest.fixture
def page(browser):
    with visiting(browser) as opened:
        yield opened


@contextlib.contextmanager
def served(app, port=0):
    """Serve an ASGI app on loopback from a thread, and give its address with a final slash."""
    import uvicorn

    from saiten.web.serving import LOOPBACK, listen, local_url

    server = uvicorn.Server(
        uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=1)
    )
    with listen(LOOPBACK, port) as listener:
        url = local_url(listener.getsockname())
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
