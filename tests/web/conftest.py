import json
import os
import re
import shutil
import socket
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import uvicorn

import gistline
from gistline.rendering import feedback, render
from gistline.web.app import create_app

BROWSERS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
# The list of downloads would open over the page and take its focus.
NO_PANEL = {"browser.download.alwaysOpenPanel": False, "browser.download.panel.shown": True}
POLICY = re.compile("Content.Security.Policy")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Each test has a window of its own, for which Chromium would also draw toolbars: a third of the work of opening one.
LIGHT = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,PaintHolding,RenderDocument,OptimizationHints,MediaRouter",
]


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def news(examples):
    return gistline.read(examples / "news")


@pytest.fixture(scope="session")
def briefing(news):
    return gistline.brief(news)


@pytest.fixture(scope="session")
def reviews(examples):
    return gistline.read(examples / "reviews.csv")


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# Playwright runs an event loop in this thread, so it must not outlive the tests of this folder.
@pytest.fixture(scope="package", params=BROWSERS)
def browser(request, downloads):
    path = next(filter(None, map(shutil.which, BROWSERS[request.param])), None)
    if path is None:
        unavailable(f"No {request.param} on PATH; install one of {BROWSERS[request.param]}.")
    from playwright.sync_api import Error, expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=path, args=QUIET + LIGHT, downloads_path=downloads)
            return
        # This channel drives a stock Firefox, through WebDriver BiDi.
        firefox = playwright.firefox.launch(
            executable_path=path, channel="moz-firefox", downloads_path=downloads, firefox_user_prefs=NO_PANEL
        )
        try:
            firefox.new_context().close()
        except Error as error:
            unavailable(f"This Playwright cannot drive this Firefox: {error.message}")
        yield firefox


def unavailable(reason):
    (pytest.fail if os.environ.get("GISTLINE_NO_SKIPS") else pytest.skip)(reason)


@pytest.fixture
def tab(browser):
    """A fresh tab. A script error or a breach of the security policy, in it or beside it, fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(15_000)
        context.on("weberror", lambda event: faults.append(event.error.message))
        context.on("console", lambda note: POLICY.search(note.text) and faults.append(note.text))
        yield context.new_page()
    assert faults == []


@pytest.fixture(scope="session")
def accessible():
    """Checks a page as it stands with all of axe-core's default rules."""
    from axe_playwright_python.base import AXE_SCRIPT

    def check(page):
        # The package's own runner loads axe again for each check, and sends back every rule that passed.
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        found = page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
        assert [(rule["id"], node["target"], node["failureSummary"]) for rule in found for node in rule["nodes"]] == []

    return check


@pytest.fixture
def show(tab, tmp_path):
    """Writes a result's page and opens it."""

    def opened(result, form="point", **options):
        path = tmp_path / "page.html"
        path.write_text(render(result, "html", form, **options), encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    return opened


@pytest.fixture
def serve():
    """Starts the app on a free loopback port, and gives a client for it."""
    with ExitStack() as stack:

        def started(*arguments):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            server = uvicorn.Server(uvicorn.Config(create_app(*arguments), log_config=None, ws="none"))
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join, 30)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(httpx.Client(base_url=address, timeout=60, trust_env=False))

        yield started


@pytest.fixture
def app(tab, serve, downloads):
    """Starts the app on some documents, and opens it in a tab."""
    return lambda *started: Screen(tab, str(serve(*started).base_url), downloads)


class Screen:
    """The app in one tab, worked with real keys and clicks."""

    def __init__(self, page, address, downloads):
        self.page, self.downloads = page, downloads
        self.rows = page.locator("#editor li")
        self.alert = page.locator("#error")
        page.goto(address)

    def beside(self):
        """The same address in another tab."""
        return Screen(self.page.context.new_page(), self.page.url, self.downloads)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def unfold(self, section):
        self.settled()
        self.page.locator("summary", has_text=section).click()

    def tab_to(self, target):
        """Presses Tab until a control has the focus."""
        for _ in range(300):
            if target.evaluate("node => node === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}.")

    def type(self, field, text):
        field = self.page.get_by_label(field).filter(visible=True) if isinstance(field, str) else field
        field.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def enter(self, field, text):
        self.type(field, text)
        self.page.keyboard.press("Enter")

    def choose(self, files, field="#files"):
        chosen = [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()]
        self.page.locator(field).set_input_files(chosen)

    def settled(self):
        self.page.locator("#main[aria-busy=false]").wait_for(state="attached", timeout=60_000)

    def labels(self):
        self.settled()
        return self.page.get_by_label("Label").evaluate_all("all => all.map(one => one.value || one.placeholder)")

    def shows(self, result):
        """Waits until the page holds what the library gives."""
        from playwright.sync_api import expect

        issues = [issue for issue in getattr(result, "issues", ()) if issue.sentences]
        quotes = [each for issue in issues for each in feedback.other_quotes(issue)] if issues else result.sentences
        self.settled()
        expect(self.page.locator(".issue h2")).to_have_text([issue.label for issue in issues])
        expect(self.page.locator(".sentence:not(.findings *, details *)")).to_have_text([each.text for each in quotes])
        if stated := [each for group in feedback.by_kind(result).values() for each in group] if issues else ():
            expect(self.page.locator(".findings .sentence")).to_have_text([each.statement.text for each in stated])

    def record(self):
        """The result on the screen, as its JSON export has it. The way through the menu is far slower."""
        self.settled()
        return json.loads(self.page.evaluate("async () => (await request('export/json')).text()"))

    def exported(self, name, menu="Export"):
        return self.downloaded(name, menu).read_text(encoding="utf-8-sig")

    def downloaded(self, name, menu="Export"):
        self.button(menu).click()
        before = set(self.downloads.iterdir())
        self.page.get_by_role("button", name=name).click()
        self.settled()
        # Playwright reports no download of a blob from Firefox, so the folder is watched.
        for _ in range(600):
            new = list(set(self.downloads.iterdir()) - before)
            if len(new) == 1 and new[0].suffix not in (".part", ".crdownload") and new[0].stat().st_size:
                return new[0]
            self.page.wait_for_timeout(25)
        pytest.fail(f"{name} saved no file.")

    def issues_file(self):
        return self.exported("Download issues", "Save or load")
