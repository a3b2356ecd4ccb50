"""The app's settings, views and exports, in a browser."""

import json

import pytest
from playwright.sync_api import expect

import gistline


@pytest.fixture
def screen(app, news, briefing):
    screen = app(news)
    screen.shows(briefing)
    return screen


def test_upload_brief_click_through_merge_and_export(app, examples, briefing, tmp_path):
    screen = app()
    page = screen.page
    page.locator("#files").set_input_files(sorted((examples / "news").iterdir(), reverse=True))
    expect(page.locator(".masthead")).to_be_visible(timeout=30_000)
    screen.shows(briefing)

    page.locator(".issue").nth(1).locator(".sentence").first.click()
    expect(page.locator(".reader mark")).to_have_text(briefing.issues[1].sentences[0].text)
    page.keyboard.press("Escape")

    first, second, *rest = briefing.issues
    for place in (0, 1):
        page.get_by_label("Tick to merge").nth(place).click()
    screen.button("Merge").dblclick()
    label = f"{first.label} + {second.label}"
    assert screen.labels() == [label, *(issue.label for issue in rest)]

    issue = json.loads(screen.exported("JSON"))["issues"][0]
    assert (issue["label"], set(issue["documents"])) == (label, {*first.documents, *second.documents})
    assert label in screen.exported("Markdown")
    page.get_by_label("Passage", exact=True).click()
    (tmp_path / "shared.html").write_text(screen.exported("HTML"), encoding="utf-8")
    page.goto((tmp_path / "shared.html").as_uri())
    expect(page.get_by_label("Passage")).to_be_checked()
    page.locator(".sentence").first.press("Enter")
    expect(page.locator(".reader mark")).to_have_text(issue["sentences"][0]["text"])


def test_an_exported_page_has_ids_only_when_the_box_is_ticked(app):
    screen = app([gistline.Document(f"The battery died on day {n}.", f"ada{n}@x.invalid", row=n + 2) for n in range(9)])
    assert "@x.invalid" not in screen.exported("HTML")
    screen.button("Export").click()
    screen.page.get_by_label("With whole documents").click()
    screen.page.keyboard.press("Escape")
    assert "ada0@x.invalid" in screen.exported("HTML")


def test_settings_take_keys_and_tab_moves_on(screen, news):
    screen.unfold("Settings")
    screen.type("Length", "60")
    screen.page.keyboard.press("Tab")
    expect(screen.page.get_by_label("Unit")).to_be_focused()
    screen.shows(gistline.brief(news, words=60))


def test_the_controls_give_what_the_librarys_options_give(screen, news):
    page = screen.page
    screen.unfold("Settings")
    for name in ("Position scheme", "Frequency threshold", "Co-occurrence weight"):
        expect(page.get_by_label(name)).to_be_hidden()
    for name, keys in [("Method", "c"), ("Unit", "s"), ("Position scheme", "h")]:
        screen.settled()
        page.get_by_label(name).press(keys)
    for name, value in [
        ("Length", "7"),
        ("Sentences per issue", "2"),
        ("Frequency threshold", "3"),
        ("Co-occurrence weight", "0.45"),
        ("Stop words", "flood, river"),
    ]:
        screen.enter(name, value)
    options = {"per_issue": 2, "min_frequency": 3, "min_weight": 0.45, "extra_stop_words": ["flood", "river"]}
    screen.shows(gistline.brief(news, method="concept-space", sentences=7, position="head-tail", **options))

    page.get_by_label("Summary", exact=True).click()
    expect(page.get_by_label("Sentences per issue")).to_be_hidden()
    screen.enter("Only about", "vaccine trial")
    screen.shows(gistline.summarize(news, query="vaccine trial"))


def test_a_refused_setting_is_named_as_on_the_screen_and_blocks_nothing(screen, news):
    page = screen.page
    screen.unfold("Settings")
    page.get_by_label("Method").press("c")
    accepted = gistline.brief(news, method="concept-space")
    for name, value, message in [
        ("Length", "0", "Length cannot be 0; give a whole number from 1 up."),
        ("Length", "1.5", "Length cannot be 1.5; give a whole number from 1 up."),
        ("Frequency threshold", "999", "lower Frequency threshold"),
    ]:
        screen.enter(name, value)
        expect(screen.alert).to_contain_text(message)
        expect(page.get_by_label(name)).to_have_value("")
    assert json.loads(screen.exported("JSON"))["text"] == accepted.text
    page.reload()
    screen.shows(accepted)
    expect(screen.alert).to_be_hidden()


def test_pasted_text_is_summarized_and_highlighted_after_emoji(app):
    screen = app()
    screen.unfold("Paste text instead")
    screen.type("Your text", "The 🎉 fair opened on Monday. A 🐐 goat won the first prize there.")
    screen.button("Read this text").dblclick()
    screen.settled()
    screen.page.locator(".sentence", has_text="goat").click()
    expect(screen.page.locator(".reader mark")).to_have_text("A 🐐 goat won the first prize there.")


def test_the_merged_view_numbers_every_paragraph(app):
    page = app([gistline.Document(f"Goat {n} won.\n\nIt rained on day {n}.", f"d{n}") for n in range(60)]).page
    page.get_by_label("Documents", exact=True).click()
    page.get_by_role("button", name="Show more documents").click()
    expect(page.locator('[data-number="1.1"]')).to_have_text("Goat 0 won.")
    expect(page.locator('[data-number="60.2"]')).to_have_text("It rained on day 59.")


def test_documents_that_are_no_longer_kept_are_asked_for_again(tab, serve):
    tab.goto(f"{serve().base_url}/?workspace=abc123")
    expect(tab.get_by_role("alert")).to_contain_text("no longer in memory")
    expect(tab.get_by_text("Drop files or a folder here")).to_be_visible()
