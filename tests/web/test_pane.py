"""The source pane, in a browser: the Back button, the keys, the focus and the marks."""

import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document, Sentence, Summary


def test_back_closes_the_pane_and_closing_it_leaves_no_step_behind(show, briefing):
    page = show(briefing)
    page.evaluate("history.replaceState('before', ''); history.pushState(null, '')")
    for place in (0, 1):
        page.locator(".sentence").nth(place).click()
    page.evaluate("history.back()")
    expect(page.locator(".sentence").nth(1)).to_be_focused()
    expect(page.locator(".pane")).to_be_hidden()

    page.keyboard.press("Enter")
    page.get_by_label("Close the source").click()
    page.wait_for_function("() => history.state === null")
    page.evaluate("history.back()")
    page.wait_for_function("() => history.state === 'before'")


def test_closing_the_pane_leaves_the_page_where_it_was_scrolled_to(show, briefing):
    page = show(briefing)
    page.locator(".sentence").first.click()
    page.locator(".sentence").last.click()
    page.keyboard.press("Escape")
    page.wait_for_function("() => history.state === null")
    expect(page.locator(".sentence").last).to_be_in_viewport()


@pytest.mark.parametrize("key", ["PageDown", "ArrowDown", "End", "Space"])
def test_scroll_keys_move_the_pane_and_not_the_briefing(show, briefing, key):
    page = show(briefing)
    page.locator("[data-open=read]").click()
    expect(page.locator(".pane")).to_be_focused()
    behind = page.evaluate("scrollY")
    page.keyboard.press(key)
    page.wait_for_function("() => document.querySelector('.found .scroll').scrollTop > 0")
    page.keyboard.press("Home")
    page.wait_for_function("() => document.querySelector('.found .scroll').scrollTop === 0")
    assert page.evaluate("scrollY") == behind


def test_the_focus_stays_in_the_pane_after_its_buttons(app):
    rows = [Document(f"The battery died on day {n}.", f"R{n}", row=n + 2) for n in range(70)]
    page = app(rows).page
    page.locator("[data-open=read]").click()
    expect(page.locator(".tally")).to_have_text("50 of 70 rows")
    page.get_by_role("button", name="Show more", exact=True).press("Enter")
    expect(page.locator(".found .excerpt")).to_have_text([row.text for row in rows])
    expect(page.locator(".found li > button:first-child").nth(50)).to_be_focused()


def test_the_focus_stays_in_the_pane_after_an_onward_search(show, briefing):
    page = show(briefing)
    page.locator(".issue .count").first.click()
    page.get_by_role("button", name="Paragraphs with its terms").press("Enter")
    expect(page.locator(".found .scroll")).to_be_focused()


# Firefox's driver sends two clicks in turn, which on a busy machine are too far apart to be a double one.
@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_double_click_opens_the_term_under_it_though_the_page_then_shifts(browser, show, briefing):
    page = show(briefing)
    for term in page.locator(".issue").first.locator(".terms button").all():
        term.dblclick(delay=40)
        expect(page.locator(".found h2")).to_have_text(f"“{term.text_content()}”")
        page.keyboard.press("Escape")
        page.wait_for_function("() => history.state === null")


def test_a_listed_row_has_its_term_marked_in_any_inflection(show):
    filler = "We bought it in the spring for our kitchen and were glad. " * 9
    texts = [f"{filler}Now it will not connect at all.", "Connecting takes ages.", "It never connects."]
    page = show(gistline.brief([Document(t, row=n + 2) for n, t in enumerate(texts)], issues=[["connecting"]]))
    for opener in (".issue .count", ".issue .terms button"):
        page.locator(opener).click()
        expect(page.locator(".found li")).to_have_count(3)
        assert sorted(page.locator(".excerpt b").all_text_contents()) == ["Connecting", "connect", "connects"]


def test_a_page_break_inside_a_paragraph_is_marked(show):
    text = "The fair opened. It rained all day. The goat won."
    quote = Sentence("The goat won.", "fair", text.index("The goat"), len(text), page=2)
    page = show(Summary((quote,), quote.text, sources=(Document(text, "fair", pages=(0, 17)),)))
    page.locator(".sentence").click()
    parts = ["Page 1", "The fair opened.", "Page 2", "It rained all day. The goat won."]
    expect(page.locator(".text > *")).to_have_text(parts)
    expect(page.locator(".reader mark")).to_have_text("The goat won.")


def test_the_pane_says_where_text_is_left_out(show):
    document = Document("\n\n".join(f"Day {n} passed." for n in range(100, 200)), "diary")
    start = document.text.index("Day 150")
    quote = Sentence("Day 150 passed.", "diary", start, start + 15, paragraph=51)
    page = show(Summary((quote,), quote.text, sources=(document,)))
    page.locator(".sentence").click()
    expect(page.locator(".text")).to_contain_text("Day 149 passed.Day 150 passed.Day 151 passed.Text left out")


def test_a_short_review_is_whole_in_the_list_the_source_and_the_move_dialog(app):
    filler = "We bought it in the spring for our kitchen and were glad. " * 5
    texts = [f"{filler}The battery died on day {n}. {filler}".strip() for n in range(3)]
    screen = app(
        [Document(text, f"{n}-68a4ebd3-e54f-4b3c-9d8a-05d6ee86f1c7", row=n + 2) for n, text in enumerate(texts)]
    )
    screen.page.locator("[data-open=read]").click()
    expect(screen.page.locator(".found .excerpt")).to_have_text(texts)
    screen.page.locator(".found .excerpt").first.click()
    expect(screen.page.locator(".reader .text")).to_have_text(texts[0])
    screen.button("Move row 2").click()
    quote = screen.page.locator("#mover blockquote")
    expect(quote).to_have_text(texts[0])
    assert quote.evaluate("node => node.scrollHeight <= node.clientHeight")


def test_a_summarys_sentence_opens_the_paragraphs_that_share_its_words(show):
    text = "The old goat from the hill farm won the first prize.\n\nA goat ate the roses.\n\nIt rained all day."
    page = show(gistline.summarize(text, method="lead", sentences=1))
    page.locator(".sentence").click()
    expect(page.locator(".tally")).to_have_text("1 paragraph")
    expect(page.locator(".found .excerpt")).to_have_text(["A goat ate the roses."])
