import os
import shutil
import socket
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import uvicorn

import gistline
from gistline.rendering import render
from gistline.web.app import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def news(examples):
    return gistline.read(examples / "news")


@pytest.fixture(scope="session")
def briefing(news):
    return gistline.brief(news)


# Playwright runs an event loop in this thread, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("GISTLINE_NO_SKIPS") else pytest.skip)(
            f"No browser on PATH; install one of {BROWSERS}."
        )
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def tab(browser):
    """A fresh tab. A script error or a breach of the page's security policy fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        yield page
    assert faults == []


@pytest.fixture
def show(tab, tmp_path):
    """Writes a result's page and opens it."""

    def opened(result, form="point"):
        path = tmp_path / "page.html"
        path.write_text(render(result, "html", form), encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    return opened


@pytest.fixture
def serve():
    """Starts the app on a free loopback port, and gives a client for it."""
    with ExitStack() as stack:

        def started(documents=()):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            server = uvicorn.Server(uvicorn.Config(create_app(documents), log_config=None, ws="none"))
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join, 30)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(httpx.Client(base_url=address, timeout=60, trust_env=False))

        yield started
