"""The findings and charts of the shared file, in a browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document
from gistline.rendering.html import charts

EXAMPLES = Path(__file__).parents[2] / "examples"
MANUAL = (
    "# Kettle\n\n## Descaling\n\nTo descale the kettle, run this command:\n\n```\nkettle descale\n  --slow\n```\n\n"
    "## Sizes\n\n| Model | Litres |\n| --- | --- |\n| Small | 1.0 |\n| Large | 1.7 |\n"
)


@pytest.fixture(scope="module")
def report():
    return gistline.brief(gistline.read(EXAMPLES / "reviews.csv"), by="version")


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
    expect(page.locator(".tally")).to_contain_text(f"{len(ids)} row")
    expect(page.locator(".found .excerpt").first).to_have_text(texts[ids[0]])


def test_a_report_opens_with_its_biggest_problem_whose_number_opens_the_complaints(show, report):
    worst = max(report.issues, key=lambda issue: len(issue.complaints))
    page = show(report)
    expect(page.locator("h1")).to_have_text(f"The biggest problem: {worst.label}")
    page.locator(".verdicts.complaints .figure").first.click()
    lists(page, report, worst.complaints)


def test_a_change_opens_the_rows_of_its_theme_and_value(show, report):
    change = report.changes[0]
    versions = {document.id: document.columns["version"] for document in report.sources}
    page = show(report)
    page.locator(".changes .figure").first.click()
    lists(page, report, [id for id in change.issue.documents if versions[id] == change.value])


def test_a_points_count_opens_its_rows(show, report):
    issue = next(issue for issue in report.issues if issue.points)
    page = show(report)
    page.locator(".issue .said").first.click()
    lists(page, report, issue.points[0].documents)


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
    marks = charts.breakdown(report, issue, 0).marks
    assert [mark.size for mark in marks] == pytest.approx([share / max(shares) for share in shares])
    assert [mark.name for mark in marks if mark.style == "changed"] == ["2.2"]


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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_passes_axe_and_fits_a_phone(show, tab, accessible, report, timeline, manual, scheme):
    articles = gistline.read(EXAMPLES / "news")
    tab.emulate_media(color_scheme=scheme)
    tab.set_viewport_size({"width": 360, "height": 700})
    answer = gistline.ask(manual, "How do I descale the kettle?")
    for result in (gistline.brief(articles, known=articles[:3]), timeline, answer, report):
        page = show(result)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        accessible(page)
    tab.set_viewport_size({"width": 1280, "height": 800})
    page.locator(".technical summary").click()
    page.locator(".issue .sentence").first.click()
    accessible(page)


def test_nothing_new_says_so(show):
    articles = gistline.read(EXAMPLES / "news")
    expect(show(gistline.brief(articles, known=articles)).locator(".reason")).to_have_text("Nothing here is new.")
