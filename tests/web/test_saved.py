"""What release 0.1.0 saved in the browser, which is stored format 1, still opens."""

import json
from hashlib import sha256

import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document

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
