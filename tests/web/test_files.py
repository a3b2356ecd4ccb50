"""Files, folders and columns in the app, in a browser."""

import json

import pytest
from playwright.sync_api import expect

import gistline
from gistline.web.store import Store

DISLIKES = [f"I hate the dim little screen {n} times." for n in range(5)]
SURVEY = "likes,dislikes\n" + "".join(f"I like the long battery life {n} times.,{d}\n" for n, d in enumerate(DISLIKES))


def excerpts(screen):
    screen.settled()
    screen.page.locator("[data-open=read]").click()
    return screen.page.locator(".found .excerpt")


@pytest.fixture
def folder(tmp_path):
    for name, text in {
        "may/b.txt": "Rain fell.",
        "june/b.txt": "The sun shone.",
        "a.txt": "The goat won.",
        "page.html": "<p>The fair opened.</p>",
        "page_files/notice.txt": "This site uses cookies.",
        "desktop.ini": "[.ShellClassInfo]",
        ".draft.txt": "Not yet.",
    }.items():
        (path := tmp_path / "fair" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "fair"


def agrees_with_the_command(screen, folder):
    expect(screen.page.locator(".masthead")).to_be_visible(timeout=30_000)
    expect(excerpts(screen)).to_have_text([document.text for document in gistline.read(folder)])
    expect(screen.page.locator(".found li .facts")).to_have_text(["a.txt", "june/b.txt", "may/b.txt", "page.html"])


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_dropped_folder_is_read_as_the_command_reads_it(browser, app, folder):
    screen = app()
    mouse = screen.page.context.new_cdp_session(screen.page)
    for step in ("dragEnter", "dragOver", "drop"):
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 700, "y": 300, "data": data})
    agrees_with_the_command(screen, folder)


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_chosen_folder_is_read_as_the_command_reads_it(browser, app, folder):
    screen = app()
    screen.page.locator("#folder").set_input_files(folder)
    agrees_with_the_command(screen, folder)


def test_a_file_that_cannot_be_read_is_named_in_plain_view(app, examples):
    screen = app()
    articles = {path.name: path.read_text(encoding="utf-8") for path in (examples / "news").iterdir()}
    screen.choose(articles | {"cut.pdf": "%PDF-1.7 cut short"})
    for place in ("#contents", "#result"):
        expect(screen.page.locator(f"{place} .warning")).to_contain_text("cut.pdf", timeout=30_000)
        expect(screen.page.locator(f"{place} .warning")).to_be_in_viewport()


def test_one_more_file_joins_those_that_are_open_and_the_edits_stay(app):
    screen = app()
    screen.choose({"a.txt": "The goat won a prize.", "b.txt": "The goat ate the prize."})
    screen.enter(screen.rows.first.get_by_label("Label"), "Goats")
    dropped = screen.page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["A goat ran off."], "c.txt"));
            transfer.items.add(new File(["The goat won a prize."], "a.txt"));
            return transfer;
        }"""
    )
    screen.page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(screen.page.locator("#contents")).to_contain_text("3 documents")
    assert screen.labels()[0] == "Goats"
    expect(excerpts(screen)).to_have_text(["The goat won a prize.", "The goat ate the prize.", "A goat ran off."])


@pytest.mark.parametrize("others", [{}, {"note.txt": "The goat won."}], ids=["alone", "with another file"])
def test_an_unclear_table_asks_for_its_column(app, others):
    screen = app()
    screen.choose({"survey.csv": SURVEY} | others)
    expect(screen.page.locator("#contents .warning")).to_contain_text("under Files", timeout=30_000)
    screen.settled()
    assert "--column" not in screen.page.locator("body").text_content()
    screen.page.get_by_label("Text column").press("d")
    expect(screen.page.locator("#contents .warning")).to_have_count(0)
    expect(excerpts(screen)).to_have_text([*others.values(), *DISLIKES])


def test_the_text_column_is_shown_and_can_be_changed_for_a_table_named_at_the_start(app, tmp_path):
    (path := tmp_path / "survey.csv").write_text(SURVEY)
    screen = app(gistline.read(path, column="dislikes"), [str(path)], "dislikes")
    picker = screen.page.get_by_label("Text column")
    expect(picker).to_have_value("dislikes")
    picker.press("l")
    expect(screen.page.locator(".sentence").first).to_contain_text("long battery life")
    expect(picker).to_be_focused()


def test_several_text_columns_are_read_together(app):
    screen = app()
    screen.choose({"survey.csv": SURVEY})
    screen.page.get_by_label("Text column").press("l")
    screen.unfold("Read more columns")
    box = screen.page.get_by_role("checkbox", name="dislikes")
    box.press("Space")
    expect(screen.page.locator("#contents")).to_contain_text("Also read: dislikes")
    expect(box).to_be_focused()
    assert {each["column"] for issue in screen.record()["issues"] for each in issue["sentences"]} == {
        "likes",
        "dislikes",
    }


def test_a_chosen_column_holds_for_the_next_export_with_that_header(app):
    screen = app()
    screen.choose({"may.csv": SURVEY})
    screen.page.get_by_label("Text column").press("d")
    expect(screen.page.locator(".masthead")).to_be_visible()
    screen.choose({"june.csv": SURVEY.replace("dim", "dull")}, "#more")
    expect(screen.page.locator("#contents")).to_contain_text("10 rows")
    expect(excerpts(screen)).to_have_text([text.replace("dim", "dull") for text in DISLIKES])


def test_a_chosen_column_and_its_edits_come_back_after_a_restart(app, tmp_path, monkeypatch):
    stores = []
    monkeypatch.setattr("gistline.web.app.Store", lambda *given: stores.append(Store(*given)) or stores[-1])
    (path := tmp_path / "survey.csv").write_text(SURVEY.replace("likes,dislikes", "review,other"))
    screen = app(gistline.read(path), [str(path)])
    start = screen.page.url
    screen.page.get_by_label("Text column").press("o")
    expect(screen.page.locator("#result")).to_contain_text("dim little screen")
    screen.enter(screen.rows.first.get_by_label("Label"), "Mine")
    screen.settled()
    for address in (screen.page.url, start):
        stores[0]._workspaces.clear()
        screen.page.goto(address)
        expect(screen.page.get_by_label("Text column")).to_have_value("other")
        assert screen.labels()[0] == "Mine"


def test_dates_that_could_be_read_either_way_are_asked_about(app):
    screen = app()
    rows = "".join(f"0{n}/0{10 - n}/2023,The wait was {n} hours long.\n" for n in range(1, 10))
    screen.choose({"visits.csv": f"date,comment\n{rows}"})
    expect(screen.page.get_by_label("Date column")).to_have_value("date", timeout=30_000)
    screen.page.get_by_label("Dates are written").press("m")
    excerpts(screen).first.click()
    expect(screen.page.locator(".reader header")).to_contain_text("2023-01-09")


def test_two_tables_with_the_same_texts_export_their_own_cells(app):
    def table(team):
        return "team,comment\n" + "".join(f"{team},The battery died on day {n}.\n" for n in range(9))

    first = app()
    second = first.beside()
    for screen, team in [(first, "north"), (second, "south")]:
        screen.page.bring_to_front()
        screen.choose({"reviews.csv": table(team)})
        expect(screen.page.locator(".masthead")).to_be_visible(timeout=30_000)
    second.enter(second.rows.first.get_by_label("Label"), "Southern")
    assert json.loads(second.exported("JSON"))["issues"][0]["label"] == "Southern"
    first.page.bring_to_front()
    cells = first.exported("CSV of all that was read")
    assert ("north" in cells, "south" in cells, "Southern" in cells) == (True, False, False)


def test_the_best_end_of_a_rating_scale_can_be_named(app):
    screen = app()
    screen.choose({"marks.csv": "text,rating\nThe desk is oak.,1\nThe room has a desk.,2\nIt has a lamp.,6\n"})
    overview, scale = screen.page.locator(".overview"), screen.page.get_by_label("Rating scale")
    expect(overview).to_contain_text("3.00 out of 6")
    expect(scale.get_by_role("option")).to_have_text(["Automatic", "6 is best", "1 is best"])
    scale.focus()
    screen.page.keyboard.press("End")
    expect(overview).to_contain_text("3.00 where 1 is best and 6 worst")
    screen.settled()
    expect(scale).to_be_focused()
    screen.page.keyboard.press("Home")
    expect(overview).to_contain_text("3.00 out of 6")
