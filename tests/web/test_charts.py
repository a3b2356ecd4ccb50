"""The findings and charts of the shared file, in a browser."""

from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document
from gistline.rendering import movement
from gistline.rendering.html import charts
from gistline.rendering.html.keys import IssueKeys
from gistline.rendering.wording import percent
from gistline.results import Flood

EXAMPLES = Path(__file__).parents[2] / "examples"
MANUAL = (
    "# Kettle\n\n## Descaling\n\nTo descale the kettle, run this command:\n\n```\nkettle descale\n  --slow\n```\n\n"
    "## Sizes\n\n| Model | Litres |\n| --- | --- |\n| Small | 1.0 |\n| Large | 1.7 |\n"
)


@pytest.fixture(scope="module")
def report():
    return gistline.brief(gistline.read(EXAMPLES / "reviews.csv"), by="version")


@pytest.fixture(scope="module")
def period():
    """The months since a faulty update, with a flood, against two earlier periods."""
    rows = gistline.read(EXAMPLES / "reviews.csv")
    now = [row for row in rows if row.date >= "2024-05"]
    report = gistline.brief(now, known=[row for row in rows if row.date < "2024-05"])
    flood = Flood(now[0].text, (now[0].id, now[1].id))
    return replace(report, floods=(flood,), periods=(replace(report.periods[0], dates=(), counts={}), *report.periods))


@pytest.fixture(scope="module")
def timeline():
    return gistline.timeline(gistline.read(EXAMPLES / "flood.rss"))


@pytest.fixture
def manual(tmp_path):
    (tmp_path / "manual.md").write_text(MANUAL)
    return gistline.read(tmp_path / "manual.md")


def lists(page, result, ids):
    """The pane counts these rows, and shows the first of them."""
    texts = {document.id: document.text for document in result.sources}
    expect(page.locator(".tally")).to_contain_text(f"{len(ids)} review")
    expect(page.locator(".found .excerpt").first).to_have_text(texts[ids[0]])


def biggest_problem(report):
    return max((each for each in report.findings if each.kind == "problem"), key=lambda each: len(each.documents))


@pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, {"width": 375, "height": 740}])
def test_the_first_screen_says_what_is_wrong_for_how_many_and_to_what_effect(show, tab, report, size):
    worst = biggest_problem(report)
    tab.set_viewport_size(size)
    page = show(report)
    expect(page.locator("h1")).to_have_text(f"The biggest problem: “{worst.label}”")
    expect(page.locator(".verdict").first).to_contain_text(f"{len(worst.documents)} reviews")
    expect(page.locator(".verdict").first).to_contain_text("lowers the overall rating by")
    for part in (".verdict", ".masthead .chart"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Passage", exact=True)).not_to_be_in_viewport()
    sizes = sorted((len(each.documents) for each in report.findings if each.kind == "problem"), reverse=True)
    expect(page.locator(".wrong .figure b")).to_have_text([f"{size} reviews" for size in sizes])


def test_unasked_a_small_table_is_compared_by_months_and_shows_its_rise(show, reviews):
    page = show(gistline.brief(reviews))
    expect(page.locator(".masthead figcaption")).to_contain_text("by month")
    expect(page.locator(".wrong .direction").first).not_to_contain_text("No clear change")


def test_on_a_phone_a_trend_shows_its_gaps_its_key_and_its_last_value_whole(show, tab):
    rows = [row for row in gistline.read(EXAMPLES / "reviews.csv") if not row.date.startswith("2024-03")]
    tab.set_viewport_size({"width": 360, "height": 740})
    chart = show(gistline.brief(rows, by="week")).locator(".masthead .chart")
    expect(chart.get_by_label("week of 11 Mar 2024: no reviews")).to_be_visible()
    expect(chart.locator(".key")).to_contain_text("No reviews")
    whole, last = chart.bounding_box(), chart.locator(".columns button").last.locator("span").bounding_box()
    assert last["x"] + last["width"] <= whole["x"] + whole["width"] + 1


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_the_first_printed_page_has_the_findings_and_the_charts_values(browser, show, report):
    worst = biggest_problem(report)
    text = pypdfium2.PdfDocument(show(report).pdf(format="A4"))[0].get_textpage().get_text_range()
    shares = [percent(worst.counts[value] / total) for value, total in report.totals.items()]
    assert all(words in text for words in ("PROBLEMS", f"{len(worst.documents)} reviews", "on the mean", *shares))


def test_a_findings_count_lists_its_rows_with_the_words_that_say_it_marked(show, report):
    worst, texts = biggest_problem(report), {document.id: document.text for document in report.sources}
    page, cues = show(report), report.cues(worst)
    page.locator(".tallies .figure").first.click()
    lists(page, report, worst.documents)
    expect(page.locator(".excerpt b")).to_have_text([texts[id][slice(*cues[id])] for id in worst.documents[:20]])


def test_without_findings_the_biggest_problems_number_opens_its_complaints(show, report):
    bare = replace(report, findings=(), changes=(), rating_changes=(), mix_changes=())
    worst = max((each for each in bare.issues if each.id in bare.problems), key=lambda each: len(each.complaints))
    page = show(bare)
    expect(page.locator("h1")).to_have_text(f"The biggest problem: {worst.label}")
    page.locator(".tallies .figure").first.click()
    lists(page, report, worst.complaints)


def test_a_change_opens_the_rows_of_its_issue_and_value(show, report):
    change = movement.clearest(report)[0]
    versions = {document.id: document.columns["version"] for document in report.sources}
    page = show(report)
    page.locator(".changes .count").first.click()
    lists(page, report, [id for id in change.issue.documents if versions[id] == change.value])


def test_a_period_report_opens_with_which_way_the_problems_move_and_a_rise_opens_this_periods_rows(show, period):
    risen = next(each.issue for each in period.changes if each.share > each.usual and each.issue.kind)
    page = show(period)
    expect(page.locator("h2").first).to_have_text("Problems")
    expect(page.locator(".direction.risen").first).to_be_in_viewport(ratio=1)
    page.locator(".period .count").first.click()
    lists(page, period, risen.documents)
    page.get_by_role("button", name="have the same text").click()
    lists(page, period, period.floods[0].documents)


def test_the_arrow_keys_go_through_a_charts_marks(show, report):
    page = show(report)
    page.locator(".themes a").first.press("Tab")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    lists(page, report, report.issues[0].praise)
    page.keyboard.press("Escape")
    expect(page.locator(".themes .tone .praise").first).to_be_focused()


def test_every_listed_row_has_its_reason_marked(show, report):
    page = show(report)
    for count in page.locator(".themes .count").all()[:4]:
        count.click()
        expect(count).to_have_attribute("aria-current", "true")
        expect(page.locator(".found .excerpt:not(:has(b))")).to_have_count(0)


def test_a_breakdowns_marks_are_shares_of_each_value(report):
    issue = report.changes[0].issue
    shares = [issue.counts[value] / total for value, total in report.totals.items()]
    marks = charts.breakdown(report, issue, IssueKeys(report)).marks
    assert [mark.size for mark in marks] == pytest.approx([share / max(shares) for share in shares])
    assert [mark.name for mark in marks if mark.style == "changed"] == ["2.2"]


@pytest.mark.parametrize(
    ("by", "values", "names"),
    [
        ("day", ["2031-02-28", "2031-03-02"], ["28 Feb 2031", "1 Mar 2031", "2 Mar 2031"]),
        ("week", ["2030-W52", "2031-W02"], ["week of 23 Dec 2030", "week of 30 Dec 2030", "week of 6 Jan 2031"]),
        ("month", ["1970-01", "2031-01"], ["Jan 1970", "Feb 1970 to Dec 2030", "Jan 2031"]),
    ],
)
def test_a_trend_keeps_the_periods_that_have_no_rows_and_has_values_and_a_key(report, by, values, names):
    issue = replace(report.issues[0], counts=dict(zip(values, (10, 1), strict=True)))
    dated = replace(report, by=by, totals=dict(zip(values, (50, 10), strict=True)), changes=())
    chart = charts.breakdown(dated, issue, IssueKeys(dated))
    assert [(mark.name, mark.value) for mark in chart.marks] == list(zip(names, ["20%", "", "10%"], strict=True))
    assert chart.key == {"empty": "No reviews", "few": "Under 20 reviews"}


@pytest.mark.parametrize(("totals", "sizes"), [((50, 10, 10), [0.2, 0.5, 1]), ((50, 50, 10), [1, 0.5, 1])])
def test_small_periods_set_the_scale_only_where_they_are_most(report, totals, sizes):
    months = "2031-01", "2031-02", "2031-03"
    issue = replace(report.issues[0], counts=dict(zip(months, (8, 4, 8), strict=True)))
    dated = replace(report, by="month", totals=dict(zip(months, totals, strict=True)), changes=())
    assert [mark.size for mark in charts.breakdown(dated, issue, IssueKeys(dated)).marks] == pytest.approx(sizes)


def test_a_timeline_draws_its_coverage_and_a_bar_opens_that_days_articles(show, timeline):
    page = show(timeline)
    expect(page.locator(".day .sentence")).to_have_text([s.text for day in timeline.days for s in day.sentences])
    expect(page.locator(".volume button")).to_have_count((max(timeline.volume) - min(timeline.volume)).days + 1)
    page.get_by_label("8 Mar 2024: 2 documents", exact=True).click()
    expect(page.locator(".found strong")).to_have_text(["Minister promises flood barrier", "New barrier for Mill Quay"])


def test_a_long_timeline_is_drawn_in_steps_that_hold_every_article():
    articles = [Document(f"The Tolle dam rose by {n} metres.", str(n), date=f"20{n}-03-01") for n in range(10, 30)]
    spans = charts.spans(gistline.timeline(articles))
    assert len(spans) <= charts.MOST_SPANS
    assert [(id, str(s.first) <= f"20{id}-03-01" <= str(s.last)) for s in spans for id in s.documents] == [
        (article.id, True) for article in articles
    ]


def test_an_answer_keeps_the_layout_of_code_and_of_a_row(show, manual):
    page = show(gistline.ask(manual, "How do I descale the kettle?"))
    assert page.locator(".sentence.code").inner_text() == "kettle descale\n  --slow"
    page = show(gistline.ask(manual, "How many litres does the large model hold?", words=8))
    expect(page.locator(".cells > span > span")).to_have_text(["Model", "Litres", "Large", "1.7"])


# Only colours differ between the schemes, so each browser takes one.
@pytest.mark.parametrize(("browser", "scheme"), [("chromium", "light"), ("firefox", "dark")], indirect=["browser"])
def test_every_kind_of_page_passes_axe_and_fits_a_phone(
    browser, show, tab, accessible, report, period, timeline, manual, scheme
):
    articles = gistline.read(EXAMPLES / "news")
    tab.emulate_media(color_scheme=scheme)
    tab.set_viewport_size({"width": 360, "height": 700})
    answer = gistline.ask(manual, "How do I descale the kettle?")
    for result in (gistline.brief(articles, known=articles[:3]), timeline, answer, period, report):
        page = show(result)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        accessible(page)
    tab.set_viewport_size({"width": 1280, "height": 800})
    page.locator(".technical summary").click()
    page.locator(".sentence").first.click()
    accessible(page)


def test_nothing_new_says_so(show):
    articles = gistline.read(EXAMPLES / "news")
    expect(show(gistline.brief(articles, known=articles)).locator(".reason")).to_have_text("Nothing here is new.")
