"""What the app's controls promise, they do: exports, settings that cannot apply, and refused choices."""

import csv
import io

import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document


def table(screen, name):
    return list(csv.DictReader(io.StringIO(screen.exported(name))))


def test_each_csv_holds_what_its_entry_says_and_the_title_heads_what_is_sent_on(app, reviews):
    screen, report = app(reviews), gistline.brief(reviews)
    screen.settled()
    found = {row["finding"]: int(row["count"]) for row in table(screen, "CSV of the findings")}
    assert found == {each.label: len(each.documents) for each in report.findings}
    assert [row["issue"] for row in table(screen, "CSV of the themes")] == [each.label for each in report.issues]
    assert [row["text"] for row in table(screen, "CSV of all that was read")] == [row.text for row in reviews]

    screen.button("Export").click()
    screen.type("Title", "Speaker, first half")
    screen.page.reload()
    screen.settled()
    assert "<title>Speaker, first half</title>" in screen.exported("HTML")
    assert screen.exported("Markdown").startswith("# Speaker, first half")

    screen.page.get_by_label("Summary", exact=True).click()
    quotes = [row["text"] for row in table(screen, "CSV of the quotes")]
    assert quotes == [each.text for each in gistline.summarize(reviews).sentences]
    screen.button("Export").click()
    expect(screen.page.get_by_role("button", name="CSV of")).to_have_count(1)


def test_export_under_documents_saves_the_documents_masked(app):
    texts = ["The goat won.\n\nWrite to ada@x.invalid today.", "Rain fell."]
    screen = app([Document(text, f"R{n}", row=n + 2) for n, text in enumerate(texts)])
    screen.page.get_by_label("Documents", exact=True).click()
    expect(screen.page.locator('[data-number="2.1"]')).to_be_visible()
    screen.settled()
    lines = screen.exported("merged and numbered").split("\n\n")
    assert lines[:2] + lines[3:5] == ["1. row 2", "1.1 The goat won.", "2. row 3", "2.1 Rain fell."]
    assert lines[2].startswith("1.2 Write to") and "ada@" not in lines[2]
    screen.button("Export").click()
    expect(screen.page.locator("#exports").get_by_role("button")).to_have_count(1)


def test_a_file_that_cannot_be_read_leaves_show_as_it_was(app):
    def month(number):
        return "date,text\n" + "".join(f"2024-0{number}-0{n},The battery died on day {number}{n}.\n" for n in (1, 2, 3))

    screen = app()
    show = screen.page.get_by_role("combobox", name="Show")
    screen.choose({"may.csv": month(5)})
    expect(screen.page.locator(".masthead")).to_be_visible()
    screen.choose({"june.csv": month(6)}, "#more")
    expect(show).to_have_value("added")
    for key, value in [("Home", ""), ("End", "2024-05-01")]:
        screen.settled()
        show.press(key)
        screen.settled()
        screen.choose({f"{key}.pdf": "%PDF-1.7 cut short"}, "#more")
        expect(screen.page.locator("#result .warning").first).to_contain_text(f"{key}.pdf")
        screen.settled()
        expect(show).to_have_value(value)


@pytest.fixture
def focused(app, news):
    """A summary that is only about one subject."""
    screen = app(news)
    screen.page.get_by_label("Summary", exact=True).click()
    screen.unfold("Settings")
    screen.enter("Only about", "vaccine")
    screen.shows(gistline.summarize(news, query="vaccine"))
    return screen


def test_a_method_that_cannot_use_the_query_says_so_and_gives_it_back(focused, news):
    method, warning = focused.page.get_by_label("Method"), focused.page.locator("#unused")
    method.press("t")
    expect(warning).to_contain_text("The method textrank cannot use Only about “vaccine”")
    focused.shows(gistline.summarize(news, method="textrank"))
    method.press("Home")
    focused.shows(gistline.summarize(news, query="vaccine"))
    expect(warning).to_be_hidden()


def test_escape_takes_back_what_was_typed_so_a_field_shows_its_setting(focused, news):
    field = focused.page.get_by_label("Only about")
    for typed in ("", " trial"):
        focused.page.keyboard.type(typed)
        focused.page.keyboard.press("Escape")
        expect(field).to_have_value("vaccine")
    focused.page.keyboard.press("Tab")
    focused.shows(gistline.summarize(news, query="vaccine"))


@pytest.mark.parametrize(("key", "name"), [("c", "country"), ("v", "views")])
def test_a_column_that_cannot_give_ratings_is_refused_with_the_reason(app, key, name):
    screen = app()
    rows = "".join(f"The battery died on day {n}.,{n},GB,{7919 * n}\n" for n in range(1, 6))
    screen.choose({"reviews.csv": f"text,rating,country,views\n{rows}"})
    expect(screen.page.locator(".overview")).to_contain_text("3.00 out of 5")
    screen.settled()
    screen.page.get_by_label("Rating column").press(key)
    expect(screen.alert).to_contain_text(f"its column '{name}' holds no ratings")
    expect(screen.page.get_by_label("Rating column")).to_have_value("rating")
    expect(screen.page.locator(".overview")).to_contain_text("3.00 out of 5")
