"""What earlier releases saved in the browser still opens. The files in saved/ are what their own apps stored."""

import json
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document

# The server's answers and the edits are the same in any browser. The other files work these controls in both.
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

FAIR = [
    Document("The goat won a prize at the fair. It ate the ribbon.", "may/goat.txt"),
    Document("Rain fell on the fair all day. The tent leaked.", "may/rain.txt"),
]
GOATS, RAIN = {"label": "Goats", "terms": ["goat", "ribbon"]}, {"label": None, "terms": ["rain"]}
FORMAT_1 = {
    "kind": "brief",
    "form": "passage",
    "merged": False,
    "issues": [GOATS, RAIN],
    "undo": [None, [GOATS]],
    "brief": {
        "budget": "2",
        "unit": "sentences",
        "method": "auto",
        "query": "",
        "stop_words": "tent",
        "replace": False,
    },
    "summarize": {"budget": "1", "unit": "sentences", "method": "lead"},
}


def with_format_1(app, record, ids):
    """The app on FAIR, in a browser that has a record for the same texts under some ids."""
    content = "".join(f"{id}\0None\0{document.text}\0" for id, document in zip(ids, FAIR, strict=True))
    name = f"gistline:{sha256(content.encode()).hexdigest()[:20]}"
    screen = app(FAIR)
    screen.settled()
    screen.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(record)])
    screen.page.reload()
    return screen


def holds_format_1_whole(screen):
    options = {"sentences": 2, "extra_stop_words": ["tent"]}
    screen.shows(gistline.brief(FAIR, issues=["Goats: goat / ribbon", "rain"], **options))
    expect(screen.page.get_by_label("Stop words")).to_have_value("tent")
    screen.button("Undo").click()
    assert screen.labels() == ["Goats"]
    screen.page.reload()
    screen.button("Undo").click()
    screen.shows(gistline.brief(FAIR, **options))
    screen.page.get_by_label("Summary").click()
    screen.shows(gistline.summarize(FAIR, method="lead", sentences=1))


@pytest.mark.parametrize("ids", [["may/goat.txt", "may/rain.txt"], ["goat.txt", "rain.txt"]], ids=["named", "dropped"])
def test_edits_history_and_settings_open_whole(app, ids):
    screen = with_format_1(app, FORMAT_1, ids)
    expect(screen.page.get_by_label("Passage", exact=True)).to_be_checked()
    holds_format_1_whole(screen)


def test_edits_saved_for_documents_that_now_read_differently_can_be_taken_over(app):
    screen = with_format_1(app, FORMAT_1, ["other", "names"])
    screen.button("Save or load").click()
    screen.page.get_by_role("button", name="Goats, rain").click()
    holds_format_1_whole(screen)


def test_a_refused_setting_and_issue_among_them_block_nothing(app):
    refused = {"issues": [GOATS, {"label": None, "terms": ["???"]}, RAIN], "brief": {"budget": "0", "unit": "words"}}
    screen = with_format_1(app, FORMAT_1 | refused, [document.id for document in FAIR])
    screen.shows(gistline.brief(FAIR, issues=["Goats: goat / ribbon", "rain"]))
    expect(screen.alert).to_contain_text("Length cannot be 0")


@pytest.fixture
def saved_by(app, examples):
    """Opens 80 reviews without their ids, in a browser in which a release has edited them."""

    def opened(release):
        lines = (examples / "reviews.csv").read_text(encoding="utf-8").splitlines(keepends=True)[:81]
        screen = app()
        stored = json.loads((Path(__file__).parent / f"saved/{release}.json").read_bytes())
        screen.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
        screen.choose({"reviews.csv": "".join(line.partition(",")[2] for line in lines)})
        expect(screen.page.locator(".masthead")).to_be_visible(timeout=30_000)
        return screen

    return opened


def test_the_first_releases_themes_open_whole(saved_by):
    labels = ["Mine", "App", "Price", "Bluetooth", "Battery", "Customer service", "Waterproof", "Buttons"]
    assert saved_by("0.1.0").labels() == labels


def test_typed_themes_with_their_edits_moves_and_history_open_whole(saved_by):
    screen = saved_by("0.2.0")
    assert screen.labels() == ["Power", "Customer service"]
    assert "3" in screen.record()["issues"][0]["documents"]
    assert "moved in: text:" in screen.issues_file()
    screen.button("Undo").click()
    assert "3" not in screen.record()["issues"][0]["documents"]
    screen.page.reload()
    for _ in range(2):
        screen.button("Undo").click()
    assert screen.labels() == ["Battery life", "Customer service", "Price"]
