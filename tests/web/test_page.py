"""The shared file, in a browser."""

from dataclasses import replace

import pypdfium2
import pytest
from playwright.sync_api import expect

import gistline
from gistline import Document, Sentence, Summary


def quoting(document, text, **place):
    start = document.text.rindex(text)
    return Summary((Sentence(text, document.id, start, start + len(text), **place),), text, sources=(document,))


def flat(text):
    return " ".join(text.split())


def test_a_sentence_opens_its_document_at_its_highlight(show, briefing, news):
    page = show(briefing)
    titles = {document.id: document.title or document.id for document in news}
    sentences = [sentence for issue in briefing.issues for sentence in issue.sentences]
    expect(page.locator(".issue h2")).to_have_text([issue.label for issue in briefing.issues if issue.sentences])
    expect(page.locator(".sentence")).to_have_text([sentence.text for sentence in sentences])
    for shown, sentence in list(zip(page.locator(".sentence").all(), sentences, strict=True))[::4]:
        shown.press("Enter")
        expect(page.locator(".reader mark")).to_have_text(sentence.text)
        expect(page.locator(".reader mark")).to_be_in_viewport(ratio=1)
        expect(page.locator(".reader h2")).to_have_text(titles[sentence.document])


def test_a_sentence_lists_the_other_paragraphs_that_backward_search_finds(show, briefing):
    sentence = briefing.issues[0].sentences[0]
    others = [
        p for p in briefing.search(sentence) if (p.document, p.paragraph) != (sentence.document, sentence.paragraph)
    ]
    page = show(briefing)
    page.locator(".sentence").first.click()
    for place, paragraph in enumerate(others[:3]):
        page.locator(".found li button").nth(place).click()
        expect(page.locator(".reader mark")).to_have_text(paragraph.text)
    expect(page.locator(".tally")).to_contain_text(f"{len(others)} paragraphs")


@pytest.mark.parametrize("where", [".issue .terms button", ".map [data-weight]"])
def test_a_term_opens_the_paragraphs_that_hold_it(show, briefing, where):
    term = briefing.issues[0].terms[0]
    page = show(briefing)
    page.locator(".technical summary").click()
    page.locator(where).first.click()
    expect(page.locator(".found h2")).to_have_text(f"“{term}”")
    page.locator(".found li button").first.click()
    expect(page.locator(".reader mark")).to_have_text(briefing.search(term)[0].text)


def test_a_count_opens_the_documents_of_its_issue_and_then_its_paragraphs(show, briefing):
    issue = briefing.issues[0]
    page = show(briefing)
    page.locator(".issue .count").first.click()
    expect(page.locator(".found li .facts")).to_contain_text(list(issue.documents))
    page.get_by_role("button", name="Paragraphs with its terms").click()
    page.locator(".found li button").first.click()
    expect(page.locator(".reader mark")).to_have_text(briefing.search(issue)[0].text)


def test_the_account_names_the_reprint(show, briefing):
    page = show(briefing)
    page.locator("[data-open=reprints]").click()
    expect(page.locator(".found li")).to_contain_text(list(briefing.reprints))


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("🎉🎉 The fair 👨‍👩‍👧 opened.\n\n𠮷 and 🇳🇴 came. ", "The 🐐 goat won a prize."),
        ("The goat won. A cut emoji \ud83d\ude00 and \x00 a null. ", "The goat won."),
        ("集市开幕了😀。\r\n\r\n人很多。", "山羊得了奖。"),
        ("افتتح المعرض 🎉 اليوم. ", "فازت العنزة بالجائزة."),
        ("A long day passed.\n\n" * 900, "The goat\nwon at last."),
    ],
    ids=["emoji", "repeat and broken characters", "Chinese", "Arabic", "deep in a book"],
)
def test_the_highlight_is_exact(show, before, sentence):
    page = show(quoting(Document(f"{before}{sentence} Then it rained.", "fair"), sentence))
    page.locator(".sentence").click()
    mark = page.locator(".reader mark")
    assert mark.text_content() == sentence
    assert mark.evaluate("mark => mark.nextSibling.data") == " Then it rained."
    expect(mark).to_be_in_viewport(ratio=1)


def test_all_of_a_long_document_can_be_reached(show):
    lines = [f"Day {n} passed." for n in range(450)]
    page = show(quoting(Document("\n\n".join(lines), "diary"), "Day 120 passed."), with_sources=True)
    page.locator(".sentence").click()
    for name in ("Show earlier text", "Show more text", "Show more text"):
        page.get_by_role("button", name=name).press("Enter")
        expect(page.locator(".reader .scroll")).to_be_focused()
    assert page.locator(".paragraph").all_text_contents() == lines
    expect(page.locator(".reader .more")).to_have_count(0)


@pytest.mark.parametrize(
    ("known", "place", "cited", "marks"),
    [
        ({"pages": (0, 18)}, {"page": 2}, "p. 2, ¶2", ["Page 1", "Page 2"]),
        ({"times": ((0, 0.0), (18, 75.0))}, {"time": 75.0}, "1:15", ["0:00", "1:15"]),
    ],
)
def test_the_page_or_time_is_shown(show, known, place, cited, marks):
    document = Document("The fair opened.\n\nThe goat won.", "fair", **known)
    page = show(quoting(document, "The goat won.", paragraph=2, **place))
    page.locator("cite").click()
    expect(page.locator(".reader header")).to_contain_text(cited)
    expect(page.locator(".place")).to_have_text(marks)


def test_markup_in_any_field_stays_text_and_nothing_is_loaded(show, tab):
    markup = """</script><!--<img src=x onerror="document.title='ran'">'"""
    text = f"The goat {markup} won the prize.\n\nA second goat took the other prize."
    documents = [
        Document(f"{text} It was day {n}.", f"{markup}{n}", markup, link="javascript:1", date=markup) for n in "12"
    ]
    briefing = gistline.brief(documents, issues=[["goat", "prize"]])
    issue = replace(briefing.issues[0], label=markup, terms=(markup, "goat"))
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    page = show(
        replace(briefing, issues=(issue,), skipped=(gistline.document.Skipped(markup, markup),)), with_sources=True
    )
    for key in ("issue-0", "term-0-0", "term-0-1", "read"):
        page.locator(f"[data-open={key}]").first.click()
    page.locator(".sentence").first.click()
    expect(page.locator(".issue h2")).to_have_text(markup)
    expect(page.locator(".reader h2")).to_have_text(markup)
    expect(page.locator(".reader .text")).to_contain_text(markup)
    expect(page.locator("img, .pane a")).to_have_count(0)
    assert set(requests) <= {page.url}


def test_a_web_link_leads_to_the_original(show):
    page = show(
        quoting(Document("The goat won.", "a", link="https://me:secret@news.invalid/goat"), "The goat won."),
        with_sources=True,
    )
    page.locator(".sentence").click()
    expect(page.get_by_role("link", name="Original")).to_have_attribute("href", "https://news.invalid/goat")


def test_the_keyboard_opens_and_closes_the_pane_and_keeps_its_place(show, briefing):
    page = show(briefing)
    page.locator(".issue").first.locator(".terms button").last.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".pane")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".pane")).to_be_hidden()
    expect(page.locator(".sentence").first).to_be_focused()


def test_the_form_starts_as_asked_and_can_be_switched(show, briefing):
    page = show(briefing, "passage")
    expect(page.locator(".quotes li").first).to_have_css("display", "inline")
    page.get_by_label("Points").check()
    expect(page.locator(".quotes li").first).to_have_css("display", "list-item")


def test_right_to_left_text_runs_right_to_left(show):
    page = show(quoting(Document("העז זכתה בפרס.", "fair.txt"), "העז זכתה בפרס."))
    page.locator(".sentence").click()
    expect(page.locator(".sentence")).to_have_css("direction", "rtl")
    expect(page.locator(".reader mark")).to_have_css("direction", "rtl")


def test_on_a_phone_nothing_overflows_and_no_words_of_the_map_collide(show, briefing, tab):
    tab.set_viewport_size({"width": 360, "height": 700})
    page = show(briefing)
    page.locator(".technical summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    boxes = page.locator(".map button").evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    for place, a in enumerate(boxes):
        for b in boxes[:place]:
            assert (
                a["left"] >= b["right"] or b["left"] >= a["right"] or a["top"] >= b["bottom"] or b["top"] >= a["bottom"]
            )
    expect(page.locator(".map .spoke")).to_have_count(page.locator(".map [data-weight]").count())
    page.locator(".sentence").last.click()
    expect(page.locator(".reader mark")).to_be_in_viewport(ratio=1)
    page.get_by_label("Close the source").click()
    expect(page.locator(".sentence").last).to_be_in_viewport()


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize("count", [4, 15])
def test_it_prints_the_findings_on_two_pages_at_most_without_the_pane(browser, show, briefing, count):
    sentences = [sentence for issue in briefing.issues for sentence in issue.sentences]
    issues = (
        replace(briefing.issues[0], label=f"Story {n}", sentences=tuple(sentences[n::count]) if n < count else ())
        for n in range(count + 20)
    )
    briefing = replace(briefing, issues=tuple(issues))
    page = show(briefing)
    page.locator(".sentence").first.click()
    pdf = pypdfium2.PdfDocument(page.pdf(format="Letter"))
    text = flat(" ".join(sheet.get_textpage().get_text_range() for sheet in pdf))
    assert len(pdf) <= 2
    assert all(issue.label in text for issue in briefing.issues)
    assert "Reprints" in text
    assert "share its terms" not in text
