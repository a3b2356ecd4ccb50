"""Every screen of the app passes axe-core, fits its window, and works by keyboard alone."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_every_screen_is_accessible(browser, app, accessible, scheme, phone):
    screen = app()
    page = screen.page
    page.emulate_media(color_scheme=scheme)
    if phone:
        page.set_viewport_size(PHONE)

    def check(ready):
        expect(page.locator(ready).first).to_be_visible(timeout=30_000)
        screen.settled()
        expect(page.locator("#main")).to_have_css("opacity", "1")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), ready
        accessible(page)

    screen.unfold("Paste text instead")
    check("#paste")
    page.get_by_role("button", name="What is wrong").click()
    check(".masthead")
    screen.button("Filter").click()
    page.locator("#filters").get_by_role("checkbox").first.click()
    check("#filters")
    screen.button("Apply").click()
    screen.settled()
    screen.button("Export").click()
    check("#exports")
    page.keyboard.press("Escape")

    page.locator("[data-open=issue-0]").first.click()
    page.locator(".row-action").first.click()
    check("#mover")
    page.locator("#mover").get_by_role("checkbox").first.click()
    screen.button("Save").click()
    check("#notice")
    page.go_back()

    if phone:
        screen.button("Adjust").click()
        screen.unfold("Edit the themes")
    screen.unfold("Settings")
    screen.unfold("Your own themes")
    screen.enter("Length", "0")
    check("#error")
    for view in ("Timeline", "Summary", "Documents"):
        page.get_by_label(view, exact=True).click()
        check("#main")
    screen.enter("Ask a question", "Is it waterproof?")
    check("#result .sentence")
    screen.choose({"survey.csv": "a,b\n" + "I like the long life.,I hate the dim screen.\n" * 3}, "#more")
    check("#contents .warning")


def test_a_whole_job_by_keyboard_alone(app):
    screen = app()
    page, keys = screen.page, screen.page.keyboard

    def press(target, key="Enter"):
        screen.tab_to(target)
        keys.press(key)
        screen.settled()

    press(page.get_by_role("button", name="What is wrong"))
    expect(page.locator("#main")).to_be_focused()
    keys.press("Shift+Tab")
    press(screen.button("Filter"))
    press(page.locator("#filters").get_by_role("checkbox").first, "Space")
    press(screen.button("Apply"))
    expect(page.locator("#filtered button")).to_have_text(["rating: 1"])
    expect(screen.button("Filter")).to_be_focused()

    press(page.locator("[data-open=issue-0]").first)
    button = page.locator(".row-action").first
    moved = button.get_attribute("aria-label")
    press(button)
    keys.press("Escape")
    expect(button).to_be_focused()
    keys.press("Enter")
    press(page.locator("#mover").get_by_role("checkbox").first, "Space")
    press(screen.button("Save"))
    expect(screen.button(moved)).to_have_count(0)
    keys.press("Escape")
    expect(page.locator("[data-open=issue-0]").first).to_be_focused()

    page.reload()
    screen.settled()
    press(page.get_by_label("Briefing", exact=True), "ArrowRight")
    expect(page.get_by_label("Timeline of")).to_be_visible()
    keys.press("ArrowLeft")
    screen.settled()
    press(screen.button("Undo"))
    expect(page.locator("#editor > summary")).to_be_focused()
