"""Editing the issues, in a browser."""

import random
import threading

import pytest
from playwright.sync_api import expect

import gistline
from gistline.grouping.issues_file import parse
from gistline.web import store


@pytest.fixture
def screen(app, news, briefing):
    screen = app(news)
    screen.shows(briefing)
    return screen


@pytest.fixture
def labels(briefing):
    return [issue.label for issue in briefing.issues]


def issues(screen):
    return screen.record()["issues"]


def test_edits_survive_a_reload_and_are_undone_one_by_one(screen, briefing, labels):
    row, first = screen.rows.first, briefing.issues[0]
    screen.enter(row.get_by_label("Label"), "Mine: <b>24/7</b>")
    screen.enter(row.get_by_label("Add a term"), "bakery, 1,400")
    screen.settled()
    row.get_by_label(f"Remove {first.terms[1]}", exact=True).click()
    screen.settled()
    screen.rows.nth(1).get_by_label("Delete", exact=True).click()
    screen.enter("A new ", "library, books")
    edited = issues(screen)
    assert edited[0]["terms"] == [first.terms[0], *first.terms[2:], "bakery", "1,400"]
    assert [issue["label"] for issue in edited[:-1]] == ["Mine: <b>24/7</b>", *labels[2:]]
    assert edited[-1]["documents"] == ["library.txt"]

    screen.page.reload()
    assert issues(screen) == edited
    for _ in range(2):
        screen.button("Undo").click()
    assert screen.labels() == ["Mine: <b>24/7</b>", *labels[1:]]
    screen.button("Reset").click()
    screen.shows(briefing)


def test_a_double_click_deletes_one_issue_or_one_term(screen, briefing, labels):
    # The delay gives the list time to change between the two clicks.
    screen.rows.first.get_by_label("Delete", exact=True).dblclick(delay=120)
    assert screen.labels() == labels[1:]
    screen.rows.first.locator(".chips button").first.dblclick(delay=120)
    assert issues(screen)[0]["terms"] == list(briefing.issues[1].terms[1:])


def test_an_issue_added_before_the_first_result_joins_the_found_ones(app, news, labels, monkeypatch):
    typed = threading.Event()
    monkeypatch.setattr(store, "Collection", lambda *a, **k: typed.wait(60) and gistline.Collection(*a, **k))
    screen = app(news)
    screen.enter("A new ", "bakery")
    typed.set()
    assert [label.lower() for label in screen.labels()] == [*map(str.lower, labels), "bakery"]


def test_a_click_straight_after_typing_a_label_counts(screen, briefing):
    # Each press lasts until the server has answered the change of label that it sets off.
    first = briefing.issues[0]
    screen.type(screen.rows.first.get_by_label("Label"), "High water")
    screen.rows.first.get_by_label(f"Remove {first.terms[2]}", exact=True).click(delay=400)
    edited = issues(screen)[0]
    assert (edited["label"], edited["terms"]) == ("High water", [*first.terms[:2], *first.terms[3:]])

    screen.type(screen.rows.first.get_by_label("Label"), "Higher water")
    screen.page.locator(".sentence").first.click(delay=400)
    expect(screen.page.locator(".issue h2").first).to_have_text("Higher water")
    expect(screen.page.locator(".reader mark")).to_have_text(edited["sentences"][0]["text"])


def test_escape_takes_back_a_label_that_is_being_typed(screen, labels):
    screen.type(screen.rows.first.get_by_label("Label"), "Mine")
    expect(screen.rows.first.get_by_label("Label")).to_have_value("Mine")
    screen.page.keyboard.press("Escape")
    screen.page.keyboard.press("Tab")
    assert screen.labels() == labels
    expect(screen.button("Undo")).to_be_disabled()


def test_a_download_holds_a_label_that_was_still_being_typed(screen):
    screen.type(screen.rows.first.get_by_label("Label"), "High water")
    assert "High water" in screen.issues_file()


def test_the_editor_shows_several_issues_with_their_counts(screen, briefing):
    for place, issue in enumerate(briefing.issues[:4]):
        expect(screen.rows.nth(place)).to_be_in_viewport(ratio=1)
        expect(screen.rows.nth(place).locator(".size")).to_have_text(str(len(issue.documents)))


def test_a_refused_issue_is_not_kept(screen, briefing):
    for field in (screen.page.get_by_label("A new "), screen.rows.first.get_by_label("Add a term")):
        screen.enter(field, "???")
        expect(screen.alert).to_contain_text("“???” has no letter or digit")
        expect(field).to_have_value("???")
    screen.page.reload()
    screen.shows(briefing)
    expect(screen.button("Undo")).to_be_disabled()


def test_an_issues_file_loads_as_windows_saves_it_and_a_bad_one_is_explained(screen, news):
    def load(content):
        screen.page.locator("#editor [type=file]").set_input_files({"name": "i.txt", "mimeType": "", "buffer": content})

    load("Café talk: flood / river\r\nvaccine\r\n".encode("utf-16"))
    expect(screen.rows).to_have_count(2)
    loaded = gistline.brief(news, issues=["Café talk: flood / river", "vaccine"])
    screen.shows(loaded)
    load(b"flood\nno terms:\n")
    expect(screen.alert).to_contain_text("Line 2 of the issues file has no term")
    screen.shows(loaded)


def test_an_older_tab_follows_the_edits_and_erases_none(screen, labels):
    newer = screen.beside()
    for place, label in enumerate(["One", "Two"]):
        newer.enter(newer.rows.nth(place).get_by_label("Label"), label)
    newer.settled()
    screen.page.bring_to_front()
    expect(screen.page.locator(".issue h2").nth(1)).to_have_text("Two")
    screen.page.get_by_label("Passage", exact=True).click()
    screen.enter(screen.rows.nth(2).get_by_label("Label"), "Three")
    assert screen.labels() == ["One", "Two", "Three", *labels[3:]]

    newer.page.bring_to_front()
    newer.page.reload()
    for kept in (["One", "Two"], ["One"], []):
        newer.button("Undo").click()
        assert newer.labels() == [*kept, *labels[len(kept) :]]


# What an edit does to the lists is the same in any browser. Each control has a test above that runs in both.
@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize(("source", "seed"), [("news", 1), ("reviews.csv", 2)])
def test_each_edit_in_a_random_chain_does_just_what_it_says(browser, app, examples, source, seed):
    documents, chance = gistline.read(examples / source), random.Random(seed)
    screen = app(documents)
    before = issues(screen)
    words = [term for issue in before for term in issue["terms"][:3]]
    added = 0
    for step, edit in enumerate(chance.sample(["rename", "add term", "remove term", "merge", "add"] * 3, 15)):
        place, other = sorted(chance.sample(range(len(before)), 2))
        row, expected = screen.rows.nth(place), [set(issue["documents"]) for issue in before]
        if edit == "rename":
            screen.enter(row.get_by_label("Label"), before[other]["label"])
        elif edit == "add term":
            screen.enter(row.get_by_label("Add a term"), chance.choice(words))
        elif edit == "remove term" and len(before[place]["terms"]) > 1:
            row.get_by_label(f"Remove {chance.choice(before[place]['terms'][:3])}", exact=True).press("Enter")
        elif edit == "merge":
            for ticked in (place, other):
                screen.rows.nth(ticked).get_by_label("Tick to merge").click()
            screen.button("Merge").click()
            expected[place] |= expected.pop(other)
        elif edit == "add":
            screen.enter("A new ", chance.choice(words))
        if step == 7:
            screen.settled()
            screen.page.reload()
        after = issues(screen)
        members = [set(issue["documents"]) for issue in after]
        if edit == "rename":
            # Only an issue that the user has not named gives way to a twin.
            assert after[place]["label"] == before[other]["label"]
            assert after[other]["label"] == before[other]["label"] or other >= len(before) - added
        elif edit == "add":
            assert after[-1]["documents"]
            members.pop()
            added += 1
        elif edit != "merge":
            assert members[place] >= expected[place] if edit == "add term" else members[place] <= expected[place]
            expected[place] = members[place]
        assert members == expected, (step, edit)
        before = after
    again = gistline.brief(documents, issues=parse(screen.issues_file()))
    assert [list(issue.documents) for issue in again.issues] == [issue["documents"] for issue in before]


def test_a_merge_keeps_a_document_that_was_moved_from_one_issue_to_the_other(screen):
    lines = "A: flood / -[flood-1.txt] / -[flood-2.txt]\nB: vaccine / +[flood-1.txt]\n"
    screen.choose({"issues.txt": lines}, "#editor [type=file]")
    expect(screen.rows).to_have_count(2)
    first, second = issues(screen)
    for tick in screen.page.get_by_label("Tick to merge").all():
        tick.click()
    screen.button("Merge").click()
    assert set(issues(screen)[0]["documents"]) == {*first["documents"], *second["documents"]}
