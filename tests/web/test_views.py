"""The samples, answers, timelines and progress in the app, in a browser."""

import threading

import pytest
from playwright.sync_api import expect

import gistline
from gistline import reading
from gistline.web import store

# The server's answers and the edits are the same in any browser. The other files work these controls in both.
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def sample(app, name):
    screen = app()
    screen.page.get_by_role("button", name=name).click()
    expect(screen.page.locator(".masthead")).to_be_visible(timeout=30_000)
    return screen


def test_the_reviews_open_compared_by_version_and_give_way_to_the_users_own_file(app, reviews):
    screen = sample(app, "What is wrong")
    screen.shows(gistline.brief(reviews, by="version"))
    expect(screen.page.get_by_label("Compare by")).to_have_value("version")
    screen.choose({"fair.txt": "The goat won."}, "#more")
    expect(screen.page.locator(".sentence")).to_have_text(["The goat won."])


def test_the_report_opens_on_an_answer_and_takes_other_questions(app, examples):
    screen, report = sample(app, "Which passage"), gistline.read(examples / "report.md")
    expect(screen.page.locator(".sentence").first).to_contain_text("Charger faults caused 61 late departures")
    screen.enter("Ask a question", "How much will the substation cost?")
    answer = gistline.ask(report, "How much will the substation cost?")
    screen.shows(answer)
    expect(screen.page.locator(".overview")).to_contain_text(f"hold an answer: {min(answer.confidence, 0.99):.0%}")
    screen.page.locator(".sentence").first.click()
    expect(screen.page.locator(".reader mark")).to_have_text(answer.sentences[0].text)
    screen.page.go_back()
    expect(screen.page.locator(".pane")).to_be_hidden()

    screen.enter("Ask a question", "Who tamed the zebra?")
    expect(screen.page.locator("#result")).to_contain_text(gistline.ask(report, "Who tamed the zebra?").reason)
    expect(screen.page.locator(".sentence")).to_have_count(0)


def test_articles_give_stories_and_a_timeline_of_any_subject(app, examples):
    screen = sample(app, "What happened")
    articles = gistline.read(examples / "flood.rss", *sorted((examples / "news").iterdir()))
    assert screen.labels() == [issue.label for issue in gistline.brief(articles).issues]

    expect(screen.page.locator("#editor > summary")).to_have_text("Edit the stories")

    def shows(**options):
        days = gistline.timeline(articles, **options).days
        expect(screen.page.locator(".sentence")).to_have_text([s.text for day in days for s in day.sentences])

    screen.page.get_by_label("Timeline", exact=True).click()
    shows()
    screen.unfold("Settings")
    screen.enter(screen.page.get_by_role("spinbutton", name="Days"), "2")
    shows(days=2)
    screen.enter("Timeline of", "boat")
    shows(days=2, query="boat")
    assert "boat" in screen.exported("HTML")


def test_documents_without_dates_say_so_in_place_of_a_timeline(app):
    screen = app([gistline.Document("The goat won."), gistline.Document("Rain fell.")])
    screen.page.get_by_label("Timeline", exact=True).click()
    expect(screen.page.locator("#result")).to_contain_text("A timeline needs dates")
    expect(screen.page.locator("#result")).not_to_contain_text("date=")
    screen.page.get_by_label("Documents", exact=True).click()
    expect(screen.page.locator('[data-number="2.1"]')).to_have_text("Rain fell.")


def test_long_work_says_what_it_is_and_how_far_it_has_come(app, monkeypatch, accessible):
    read, analysed, load = threading.Event(), threading.Event(), reading.load
    monkeypatch.setattr(reading, "load", lambda file, **k: (file.name < "c" or read.wait(60)) and load(file, **k))
    monkeypatch.setattr(store, "Collection", lambda *a, **k: analysed.wait(60) and gistline.Collection(*a, **k))
    screen = app()
    progress = screen.page.locator("#progress")
    screen.choose({f"{name}.txt": f"The goat won prize {name}." for name in "abc"})
    expect(progress).to_contain_text("2 of 3 files")
    read.set()
    expect(progress).to_contain_text("Making a briefing of 3 documents…")
    accessible(screen.page)
    analysed.set()
    expect(progress).to_be_hidden()


def test_minutes_open_on_their_matters_with_decisions_and_actions_marked(app, examples):
    minutes = gistline.read(examples / "minutes")
    screen, briefing = app(minutes), gistline.brief(minutes)
    screen.shows(briefing)
    roles = [each.role.capitalize() for issue in briefing.issues for each in issue.sentences if each.role]
    assert {"Decided", "To do"} <= set(roles)
    expect(screen.page.locator(".badge.role")).to_have_text(roles)
    expect(screen.page.locator("#editor > summary")).to_have_text("Edit the matters")
    expect(screen.page.locator(".issue .count").first).to_have_text(f"{len(briefing.issues[0].documents)} meetings")
    expect(screen.page.locator(".issue cite").first).to_contain_text("10 Sep 2024")
