"""The app, in a browser."""

import json

import pytest
from playwright.sync_api import expect

import gistline
from gistline.issues_file import Topic, dump, parse


@pytest.fixture
def empty(tab, serve):
    tab.goto(str(serve().base_url))
    return tab


@pytest.fixture
def page(tab, serve, news, briefing):
    tab.goto(str(serve(news).base_url))
    shows(tab, briefing)
    return tab


def shows(page, result):
    """Waits until the page holds what the library gives."""
    issues = [issue for issue in getattr(result, "issues", ()) if issue.sentences]
    sentences = [sentence for issue in issues for sentence in issue.sentences] or result.sentences
    expect(page.locator("#main")).to_have_attribute("aria-busy", "false", timeout=30_000)
    expect(page.locator(".issue h2")).to_have_text([issue.label for issue in issues])
    expect(page.locator(".sentence")).to_have_text([sentence.text for sentence in sentences])


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value


def exported(page, name):
    page.get_by_role("button", name="Export", exact=True).click()
    return downloaded(page, name).path().read_text(encoding="utf-8")


def saved_issues(page):
    return parse(downloaded(page, "Download issues").path().read_text(encoding="utf-8"))


def enter(field, text):
    field.click()
    field.press("ControlOrMeta+a")
    field.page.keyboard.type(text)
    field.page.keyboard.press("Enter")


def test_settings_take_keys_and_tab_moves_on(page, news):
    page.get_by_label("Length").click()
    page.keyboard.type("60")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Unit")).to_be_focused()
    shows(page, gistline.brief(news, words=60))


def test_upload_brief_click_through_merge_and_export(empty, examples, news, briefing, tmp_path):
    page = empty
    page.locator("#files").set_input_files(sorted((examples / "news").iterdir(), key=lambda path: path.name))
    expect(page.locator(".masthead")).to_be_visible(timeout=30_000)
    shows(page, briefing)

    page.locator(".issue").nth(1).locator(".sentence").first.click()
    expect(page.locator(".reader mark")).to_have_text(briefing.issues[1].sentences[0].text)

    first, second, *rest = briefing.issues
    for place in (0, 1):
        page.get_by_label("Tick to merge").nth(place).check()
    page.get_by_role("button", name="Merge", exact=True).click()
    label = f"{first.label} + {second.label}"
    topics = saved_issues(page)
    assert {topic.label for topic in topics} == {label, *(issue.label for issue in rest)}
    assert set(topics[0].terms) == {*first.terms, *second.terms}
    merged = gistline.brief(news, issues=topics)
    shows(page, merged)

    issue = json.loads(exported(page, "JSON"))["issues"][0]
    assert (issue["label"], set(issue["documents"])) == (label, {*first.documents, *second.documents})
    assert f"## 1. {label}" in exported(page, "Markdown")
    page.get_by_label("Passage").check()
    (tmp_path / "shared.html").write_text(exported(page, "HTML"), encoding="utf-8")
    page.goto((tmp_path / "shared.html").as_uri())
    expect(page.get_by_label("Passage")).to_be_checked()
    page.locator(".sentence").first.click(position={"x": 5, "y": 5})
    expect(page.locator(".reader mark")).to_have_text(merged.issues[0].sentences[0].text)


def test_edits_survive_a_reload_and_are_undone_one_by_one(page, news, briefing):
    rows = page.locator("#editor li")
    first = briefing.issues[0]
    enter(rows.first.get_by_label("Label"), "Mine: <b>24/7</b>")
    enter(rows.first.get_by_label("Add a term"), "bakery, 1,400")
    rows.first.get_by_label(f"Remove {first.terms[1]}", exact=True).click()
    rows.nth(1).get_by_label("Delete the issue").click()
    enter(page.get_by_label("A new issue"), "library, books")
    renamed = Topic("Mine: <b>24/7</b>", (first.terms[0], *first.terms[2:], "bakery", "1,400"))
    edited = gistline.brief(news, issues=[renamed, *briefing.issues[2:], ["library", "books"]])
    shows(page, edited)

    page.reload()
    shows(page, edited)
    assert saved_issues(page) == parse(dump(edited.issues))
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    shows(page, gistline.brief(news, issues=[renamed, *briefing.issues[1:]]))
    page.get_by_role("button", name="Reset").click()
    shows(page, briefing)


def test_a_download_holds_a_label_that_was_still_being_typed(page):
    page.locator("#editor li").first.get_by_label("Label").fill("High water")
    assert saved_issues(page)[0].label == "High water"


def test_an_issues_file_loads_as_windows_saves_it_and_a_bad_one_is_explained(page, news):
    def load(content):
        page.locator("#editor [type=file]").set_input_files({"name": "i.txt", "mimeType": "", "buffer": content})

    load("Café talk: flood / river\r\nvaccine\r\n".encode("utf-16"))
    expect(page.locator("#editor li")).to_have_count(2)
    loaded = gistline.brief(news, issues=["Café talk: flood / river", "vaccine"])
    shows(page, loaded)
    load(b"flood\nno terms:\n")
    expect(page.get_by_role("alert")).to_contain_text("Line 2 of the issues file has no term")
    shows(page, loaded)


def test_the_controls_give_what_the_librarys_options_give(page, news):
    page.get_by_label("Method").select_option("concept-space")
    page.get_by_label("Unit").select_option("sentences")
    page.get_by_label("Position scheme").select_option("head-tail")
    for name, value in [
        ("Length", "7"),
        ("Sentences per issue", "2"),
        ("Frequency threshold", "3"),
        ("Co-occurrence weight", "0.45"),
        ("Stop words", "flood, river"),
    ]:
        enter(page.get_by_label(name), value)
    options = {"per_issue": 2, "min_frequency": 3, "min_weight": 0.45, "extra_stop_words": ["flood", "river"]}
    shows(page, gistline.brief(news, method="concept-space", sentences=7, position="head-tail", **options))

    page.get_by_label("Summary").check()
    expect(page.get_by_label("Sentences per issue")).to_be_disabled()
    enter(page.get_by_label("Query"), "vaccine trial")
    shows(page, gistline.summarize(news, query="vaccine trial"))

    enter(page.get_by_label("Length"), "0")
    expect(page.get_by_role("alert")).to_contain_text("Length cannot be 0; give a whole number from 1 up.")


def test_pasted_text_is_summarized_and_highlighted_after_emoji(empty):
    empty.get_by_label("Or paste text").fill("The 🎉 fair opened on Monday. A 🐐 goat won the first prize there.")
    empty.get_by_role("button", name="Read this text").click()
    empty.locator(".sentence", has_text="goat").click()
    expect(empty.locator(".reader mark")).to_have_text("A 🐐 goat won the first prize there.")


def test_a_dropped_file_that_cannot_be_read_is_named_and_the_rest_go_on(empty):
    dropped = empty.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["The goat won the first prize."], "fair.txt"));
            transfer.items.add(new File(["%PDF-1.7 cut short"], "cut.pdf"));
            return transfer;
        }"""
    )
    empty.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(empty.locator(".sentence")).to_have_text(["The goat won the first prize."], timeout=30_000)
    expect(empty.locator(".skipped")).to_contain_text("cut.pdf")


def test_a_dropped_folder_is_read_to_its_depth_without_hidden_files(empty, tmp_path):
    (tmp_path / "may").mkdir()
    for name, text in [("may/b.txt", "Rain fell."), ("a.txt", "The goat won."), (".draft.txt", "Not yet.")]:
        (tmp_path / name).write_text(text)
    mouse = empty.context.new_cdp_session(empty)
    for step in ("dragEnter", "dragOver", "drop"):
        data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 700, "y": 300, "data": data})
    empty.locator("[data-open=read]").click()
    expect(empty.locator(".found .excerpt")).to_have_text(["The goat won.", "Rain fell."])


def test_an_unclear_table_asks_for_its_column(empty):
    rows = "".join(
        f"I like the long battery life {n} times.,I hate the dim little screen {n} times.\n" for n in range(5)
    )
    content = f"likes,dislikes\n{rows}".encode()
    empty.locator("#files").set_input_files({"name": "survey.csv", "mimeType": "text/csv", "buffer": content})
    expect(empty.get_by_role("alert")).to_contain_text("dislikes", timeout=30_000)
    enter(empty.get_by_label("its column"), "dislikes")
    expect(empty.locator(".sentence").first).to_contain_text("dim little screen")


def test_the_merged_view_numbers_every_paragraph(tab, serve):
    documents = [gistline.Document(f"Goat {n} won.\n\nIt rained on day {n}.", f"d{n}") for n in range(60)]
    tab.goto(str(serve(documents).base_url))
    tab.get_by_label("Documents", exact=True).check()
    tab.get_by_role("button", name="Show more documents").click()
    expect(tab.locator('[data-number="1.1"]')).to_have_text("Goat 0 won.")
    expect(tab.locator('[data-number="60.2"]')).to_have_text("It rained on day 59.")


def test_the_app_lists_all_of_a_long_list(tab, serve):
    rows = [gistline.Document(f"The battery died on day {n}.", f"R{n}", row=n + 2) for n in range(70)]
    tab.goto(str(serve(rows).base_url))
    tab.locator("[data-open=read]").click()
    expect(tab.locator(".tally")).to_have_text("50 of 70 rows")
    tab.get_by_role("button", name="Show more", exact=True).click()
    expect(tab.locator(".found .excerpt")).to_have_text([row.text for row in rows])


def test_documents_that_are_no_longer_kept_are_asked_for_again(tab, serve):
    tab.goto(f"{serve().base_url}/?desk=abc123")
    expect(tab.get_by_role("alert")).to_contain_text("no longer in memory")
    expect(tab.get_by_text("Drop files or a folder here")).to_be_visible()
