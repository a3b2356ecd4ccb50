"""Articles in the app: what is new, outlets, and the way to one story's timeline, in a browser."""

import pytest
from playwright.sync_api import expect

# The server's answers and the edits are the same in any browser. The other files work these controls in both.
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

FLOOD = "The River Wend flooded {} homes in Aldermoor after three days of heavy rain, the council said."
COMET = "Astronomers at the Hale observatory have found a green comet that will pass the Earth in May."
BAKERY = "A bakery in Tolle has won the national prize for its rye bread."
RAIN = "Rain fell on the fair."


def feed(*entries):
    items = (
        f"<item><link>https://{host}/{len(text)}</link><pubDate>{day} Mar 2024 09:00 GMT</pubDate>"
        f"<description>{text}</description></item>"
        for day, host, text in entries
    )
    return f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>'


YESTERDAY = feed((4, "courier.example", FLOOD.format(400)), (4, "dispatch.example", BAKERY))
TODAY = feed((4, "dispatch.example", BAKERY), (5, "courier.example", FLOOD.format(600)), (5, "dispatch.example", COMET))


def told(screen):
    screen.settled()
    return {(issue["status"], each["text"]) for issue in screen.record()["issues"] for each in issue["sentences"]}


@pytest.fixture
def screen(app):
    screen = app()
    screen.choose({"news.rss": YESTERDAY})
    expect(screen.page.locator("#contents")).to_contain_text("2 documents")
    expect(screen.page.get_by_role("combobox", name="Show")).to_be_hidden()
    screen.choose({"news.rss": TODAY}, "#more")
    expect(screen.page.locator("#contents")).to_contain_text("2 files")
    screen.settled()
    return screen


def test_what_is_new_in_the_added_files_even_under_the_same_name(screen, accessible):
    screen.page.get_by_role("combobox", name="Show").focus()
    screen.page.keyboard.press("ArrowDown")
    expect(screen.page.locator(".scope")).to_have_text("Kept 3 of 5 documents: what is new in the added files")
    assert told(screen) == {("continuing", FLOOD.format(600)), ("new", COMET)}
    expect(screen.page.locator(".overview")).to_contain_text("1 new and 1 continuing")
    expect(screen.page.locator("#main")).to_have_css("opacity", "1")
    accessible(screen.page)

    screen.page.reload()
    screen.page.locator("[data-open=known]").click()
    expect(screen.page.locator(".found .excerpt")).to_have_text([BAKERY])
    screen.page.keyboard.press("Escape")
    screen.choose({"later.txt": RAIN}, "#more")
    expect(screen.page.locator(".sentence")).to_have_text([RAIN])


def test_what_is_new_after_a_day_in_a_summary(screen):
    screen.page.get_by_label("Summary", exact=True).click()
    screen.settled()
    show = screen.page.get_by_role("combobox", name="Show")
    expect(show.get_by_role("option")).to_have_text(["Everything", "New in the added files", "New after 4 Mar 2024"])
    show.select_option(label="New after 4 Mar 2024")
    expect(screen.page.locator(".scope")).to_have_text("Kept 2 of 5 documents: what is new after 4 Mar 2024")
    assert {each["text"] for each in screen.record()["sentences"]} == {FLOOD.format(600), COMET}


def test_a_choice_that_these_documents_no_longer_have_shows_everything(screen):
    screen.page.get_by_role("combobox", name="Show").select_option(label="New in the added files")
    expect(screen.page.locator(".scope")).to_be_visible()
    screen.button("New").click()
    files = [{"name": "news.rss", "mimeType": "", "buffer": text.encode()} for text in (YESTERDAY, TODAY)]
    screen.page.locator("#files").set_input_files(files)
    expect(screen.page.get_by_role("heading", level=1)).to_contain_text("in 5 documents")
    expect(screen.page.get_by_role("combobox", name="Show")).to_have_value("")
    expect(screen.alert).to_be_hidden()


def test_articles_are_filtered_by_outlet(screen):
    screen.button("Filter").click()
    screen.page.get_by_role("checkbox", name="dispatch.example 3").click()
    screen.button("Apply").click()
    expect(screen.page.locator("#filtered button")).to_have_text(["outlet: dispatch.example"])
    assert {text for _, text in told(screen)} == {BAKERY, COMET}


def test_a_watched_subject_comes_first_and_one_that_is_not_there_says_so(screen):
    screen.enter("Watch for", "Hale observatory, Acme")
    expect(screen.page.locator(".watch-list dd")).to_contain_text(["1 document", "Nothing found"])
    expect(screen.page.locator(".sentence").first).to_have_text(COMET)


def test_a_continuing_story_has_one_name_on_every_screen(app):
    def report(day, title, homes):
        return feed((day, "courier.example", FLOOD.format(homes))).replace("<item>", f"<item><title>{title}</title>")

    screen, name = app(), "Aldermoor flood reaches more homes"
    screen.choose({"monday.rss": report(4, "Flood hits Aldermoor homes", 400), "rye.txt": BAKERY})
    expect(screen.page.locator(".masthead")).to_be_visible()
    screen.choose({"tuesday.rss": report(5, name, 6000)}, "#more")
    screen.page.get_by_role("combobox", name="Show").select_option(label="New in the added files")
    expect(screen.page.locator(".badge.continuing")).to_be_visible()
    expect(screen.page.locator(".issue h2")).to_have_text([name])
    assert screen.labels() == [name]
    assert name in screen.exported("CSV of the stories")
    screen.page.locator(".issue .count").click()
    expect(screen.page.locator(".found h2")).to_have_text(name)


def test_a_timeline_follows_a_story_whatever_its_name_and_offers_it_after_a_reload(screen, accessible):
    screen.enter(screen.page.get_by_label("Label").first, "Not the comet")
    screen.settled()
    expect(screen.page.locator(".issue").first).to_contain_text("Not the comet")
    screen.page.get_by_label("Timeline", exact=True).click()
    screen.settled()
    screen.page.reload()
    screen.settled()
    screen.tab_to(screen.page.locator("#follow").get_by_role("button", name="Not the comet"))
    expect(screen.page.locator("#main")).to_have_css("opacity", "1")
    accessible(screen.page)
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator(".sentence")).to_have_text([FLOOD.format(400), FLOOD.format(600)])
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("Not the comet")
    expect(screen.page.locator("#follow")).to_be_hidden()
