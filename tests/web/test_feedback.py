"""A table of feedback in the app: filters, comparisons, the user's themes, moves and the workbook, in a browser."""

import openpyxl
import pytest
from playwright.sync_api import expect

import gistline
from gistline.grouping.issues_file import parse
from gistline.rendering.records import record

# The server's answers and the edits are the same in any browser. The other files work these controls in both.
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

THEMES = ["Battery life", "Customer service"]


@pytest.fixture
def screen(app, examples):
    screen = app()
    screen.page.locator("#files").set_input_files(examples / "reviews.csv")
    expect(screen.page.locator(".masthead")).to_be_visible(timeout=30_000)
    screen.settled()
    return screen


def members(screen):
    return {issue["label"]: set(issue["documents"]) for issue in screen.record()["issues"]}


def rows_by_code(record):
    """Without their files' names."""
    codes = (code for issue in record["issues"] for code in (issue, *issue["points"]))
    return {code["id"]: {id.rpartition(":")[2] for id in code["documents"]} for code in codes}


def agrees_with_the_downloaded_file(screen, rows, **options):
    again = gistline.brief(rows, issues=parse(screen.issues_file()), **options)
    assert rows_by_code(screen.record()) == rows_by_code(record(again))


def tick(screen, column, *values):
    screen.page.get_by_role("dialog").get_by_role("combobox").select_option(column)
    for value in values:
        screen.page.get_by_role("checkbox", name=value).click()


def move_first_row(screen, source, target):
    """Moves the first row of the first issue, and gives its id."""
    screen.page.locator("[data-open=issue-0]").first.click()
    button = screen.page.locator(".row-action:visible").first
    id = button.get_attribute("aria-label").removeprefix("Move ")
    button.click()
    screen.page.get_by_role("dialog").get_by_label(source, exact=True).uncheck()
    screen.page.get_by_role("dialog").get_by_label(target, exact=True).check()
    screen.button("Save").click()
    screen.settled()
    return id


def show_everything(screen):
    screen.settled()
    screen.page.get_by_role("combobox", name="Show").press("Home")


def sort_into(screen, themes):
    screen.type("Theme names", "\n".join(themes))
    screen.button("Sort into these").click()


def test_filters_by_values_and_dates_hold_in_every_view_until_they_are_removed(screen, reviews):
    screen.button("Filter").click()
    tick(screen, "country", "GB", "IE")
    tick(screen, "version", "2.1")
    screen.page.get_by_label("From", exact=True).fill("2024-03-10")
    screen.page.get_by_label("To", exact=True).fill("2024-04-20")
    screen.button("Apply").click()
    filters = {"where": {"country": ["GB", "IE"], "version": "2.1"}, "since": "2024-03-10", "until": "2024-04-20"}
    screen.shows(gistline.brief(reviews, **filters))
    chips = ["country: GB, IE", "version: 2.1", "From 10 Mar 2024", "To 20 Apr 2024"]
    expect(screen.page.locator("#filtered button")).to_have_text(chips)

    screen.page.reload()
    screen.page.get_by_label("Summary", exact=True).click()
    screen.shows(gistline.summarize(reviews, **filters))
    screen.button("Remove the filter country: GB, IE").click()
    screen.shows(gistline.summarize(reviews, **filters | {"where": {"version": "2.1"}}))


def test_filters_that_keep_nothing_come_back_with_the_reason(screen, reviews):
    dialog = screen.page.get_by_role("dialog")
    screen.button("Filter").click()
    dialog.get_by_label("From", exact=True).fill("2025-01-01")
    screen.button("Apply").click()
    expect(dialog.get_by_role("alert")).to_contain_text("The dates run from 2024-01-08 to 2024-06-28")
    dialog.get_by_label("To", exact=True).fill("2024-01-01")
    screen.button("Apply").click()
    expect(dialog.get_by_role("alert")).to_contain_text("From (2025-01-01) is after To (2024-01-01)")
    screen.button("Cancel").click()
    screen.shows(gistline.brief(reviews))


def test_a_comparison_finds_the_version_that_broke_and_reaches_the_workbook(screen):
    picker = screen.page.get_by_label("Compare by")
    expect(picker.locator("option")).to_have_text(["Automatic", "rating", "version", "country", "day", "week", "month"])
    picker.press("v")
    briefing = screen.record()
    change = briefing["changes"][0]
    codes = (code for issue in briefing["issues"] for code in (issue, *issue["points"]))
    label = next(code["label"] for code in codes if code["id"] == change["issue"])
    assert (change["value"], "Bluetooth" in label) == ("2.2", True)

    with screen.downloaded("Excel workbook").open("rb") as file:
        sheets = {sheet.title.lower(): list(sheet.values) for sheet in openpyxl.load_workbook(file)}
    assert label in sheets["changes"][1] and "2.2" in " ".join(map(str, sheets["changes"][1]))
    assert len(sheets["rows"]) == 1 + 284


def test_a_comparison_by_time_goes_with_the_date_column_and_the_other_settings_stay(screen, reviews):
    screen.page.get_by_label("Compare by").press("m")
    screen.unfold("Settings")
    screen.enter("Length", "60")
    screen.settled()
    screen.page.get_by_label("Date column").press("Home")
    expect(screen.alert).to_contain_text("name it under Files")
    expect(screen.page.get_by_label("Compare by")).to_have_value("")
    expect(screen.page.get_by_label("Length")).to_have_value("60")


def test_typed_themes_replace_the_found_ones_and_undo_brings_back_the_edits(screen, reviews):
    screen.enter(screen.rows.first.get_by_label("Label"), "Mine")
    screen.unfold("Your own themes")
    sort_into(screen, THEMES)
    screen.shows(gistline.brief(reviews, themes=THEMES))
    screen.page.reload()
    assert sorted(screen.labels()) == THEMES
    screen.button("Undo").click()
    assert screen.labels()[0] == "Mine"
    expect(screen.page.get_by_label("Theme names")).to_have_value("")


def test_a_moved_row_changes_two_issues_and_nothing_else(screen):
    before = members(screen)
    source, *_, target = before
    id = move_first_row(screen, source, target)
    expect(screen.page.locator("#notice")).to_contain_text(f"Moved to “{target}”.")
    expect(screen.page.locator(".row-action").first).to_be_focused()
    expect(screen.button(f"Move {id}")).to_have_count(0)
    screen.button("Undo the move").click()
    assert members(screen) == before

    assert move_first_row(screen, source, target) == id
    screen.page.reload()
    assert members(screen) == before | {source: before[source] - {id}, target: before[target] | {id}}


def test_a_move_and_its_undo_step_outlast_another_file(screen):
    source, *_, target = members(screen)
    id = move_first_row(screen, source, target)
    screen.page.keyboard.press("Escape")
    screen.enter(screen.rows.nth(1).get_by_label("Label"), "Mine")
    screen.choose({"july.csv": "id,text\nR1,The strap broke on the first day.\nR2,It came in a torn box.\n"}, "#more")
    expect(screen.page.locator("#contents")).to_contain_text("286 rows")
    show_everything(screen)
    for _ in range(2):
        now = members(screen)
        assert (f"reviews.csv:{id}" in now[source], f"reviews.csv:{id}" in now[target]) == (False, True)
        screen.button("Undo").click()


def test_edits_outlast_one_more_theme_and_one_fewer_and_are_downloaded_whole(screen, reviews):
    screen.unfold("Your own themes")
    sort_into(screen, THEMES)
    source, target = screen.labels()
    id = move_first_row(screen, source, target)
    screen.page.keyboard.press("Escape")
    screen.enter(screen.rows.first.get_by_label("Label"), "Mine")
    screen.enter(screen.rows.first.get_by_label("Add a term"), "kayak")
    before = members(screen)
    assert (id in before["Mine"], id in before[target]) == (False, True)
    sort_into(screen, [*THEMES, "Price"])
    now = members(screen)
    assert now == before | {"Price": now["Price"]} and now["Price"]
    agrees_with_the_downloaded_file(screen, reviews)
    sort_into(screen, [source, "Price"])
    assert members(screen) == {label: now[label] for label in ("Mine", "Price")}


def test_an_edit_under_a_filter_changes_no_count(screen):
    whole = rows_by_code(screen.record())
    screen.button("Filter").click()
    tick(screen, "country", "GB")
    screen.button("Apply").click()
    filtered = rows_by_code(screen.record())
    screen.enter(screen.rows.first.get_by_label("Label"), "Mine")
    assert rows_by_code(screen.record()) == filtered
    screen.button("Remove the filter country: GB").click()
    assert rows_by_code(screen.record()) == whole


def test_findings_are_renamed_deleted_added_and_kept_by_a_merge(screen, reviews, accessible):
    before, (first, second, *_) = rows_by_code(screen.record()), screen.record()["issues"]
    for place in (0, 1):
        screen.page.get_by_label("Tick to merge").nth(place).click()
    screen.button("Merge").click()
    before[first["id"]] |= before.pop(second["id"])
    assert rows_by_code(screen.record()) == before

    row, (renamed, deleted, *_) = screen.rows.first, screen.record()["issues"][0]["points"]
    row.locator("summary").click()
    screen.enter(row.get_by_label("Finding", exact=True).first, "It <b>fails</b>: often")
    screen.settled()
    row.get_by_label("Delete the finding").nth(1).dblclick(delay=120)
    screen.enter(row.get_by_label("Add a finding"), "The speaker is too expensive")
    points = {each["id"]: each for each in screen.record()["issues"][0]["points"]}
    assert points.keys() & before.keys() == {each["id"] for each in first["points"] + second["points"]} - {
        deleted["id"]
    }
    assert points[renamed["id"]]["documents"] == renamed["documents"]
    assert [bool(points[id]["documents"]) for id in points.keys() - before.keys()] == [True]
    expect(screen.page.locator("#result")).to_contain_text("It <b>fails</b>: often")
    expect(screen.page.locator("#main")).to_have_css("opacity", "1")
    accessible(screen.page)
    agrees_with_the_downloaded_file(screen, reviews)


def test_merged_findings_have_the_rows_of_both_and_no_others(screen, reviews):
    before = rows_by_code(screen.record())
    first, second = (theme["points"][0] for theme in screen.record()["issues"][:2])
    for place in (0, 1):
        screen.rows.nth(place).locator("summary").click()
        screen.rows.nth(place).get_by_label("Merge this finding").first.click()
    screen.page.get_by_label("Tick to merge").first.click()
    expect(screen.button("Merge")).to_be_disabled()
    screen.page.get_by_label("Tick to merge").first.click()
    screen.button("Merge").click()
    kept, gone = sorted((first, second), key=lambda each: -each["count"])
    now = rows_by_code(screen.record())
    assert (now[kept["id"]], gone["id"] in now) == (before[first["id"]] | before[second["id"]], False)
    agrees_with_the_downloaded_file(screen, reviews)
    screen.button("Undo").click()
    assert rows_by_code(screen.record()) == before


def test_a_row_leaves_a_finding_stays_in_its_theme_and_comes_back(screen):
    before, theme = rows_by_code(screen.record()), screen.record()["issues"][0]
    finding = theme["points"][0]
    id = min(finding["documents"])
    screen.page.locator("[data-open=read]").click()
    for expected in (before | {finding["id"]: before[finding["id"]] - {id}}, before):
        screen.button(f"Move {id}").click()
        screen.page.get_by_role("dialog").get_by_label(finding["label"], exact=True).click()
        screen.button("Save").click()
        assert rows_by_code(screen.record()) == expected


def test_rows_like_the_moved_ones_follow_only_when_the_user_agrees(app):
    late = [f"My parcel arrived {n} days late." for n in ("two", "three", "four", "five", "six", "ten")]
    texts = [*late, "The shirt is a lovely colour.", "The courier was rude."]
    screen = app([gistline.Document(text, f"R{n}") for n, text in enumerate(texts)])
    screen.settled()
    screen.choose({"issues.txt": "Parcels: parcel\n  name: Parcels\nDelays: queue"}, "#editor [type=file]")
    screen.settled()
    screen.page.locator("[data-open=read]").click()
    for n in range(3):
        expect(screen.button("Move those too")).to_be_hidden()
        screen.button(f"Move R{n}").click()
        screen.page.get_by_role("dialog").get_by_label("Delays").click()
        screen.button("Save").click()
        screen.settled()
    expect(screen.page.locator("#notice")).to_contain_text("3 would join “Delays”")
    expect(screen.rows.nth(1).locator(".size")).to_have_text("3")
    screen.button("Move those too").click()
    assert members(screen)["Delays"] == {f"R{n}" for n in range(6)}
    screen.page.keyboard.press("Escape")
    screen.button("Undo").click()
    assert members(screen)["Delays"] == {"R0", "R1", "R2"}


@pytest.fixture
def exports(examples):
    """Two exports of the reviews, which have 30 rows in common."""
    header, *lines = (examples / "reviews.csv").read_text(encoding="utf-8").splitlines(keepends=True)
    return {"april.csv": "".join([header, *lines[:180]])}, {"june.csv": "".join([header, *lines[150:]])}


def test_an_added_file_is_compared_with_the_earlier_rows_under_their_codebook(app, exports, reviews):
    screen = app()
    screen.choose(exports[0])
    expect(screen.page.locator(".masthead")).to_be_visible(timeout=30_000)
    before, saved = rows_by_code(screen.record()), parse(screen.issues_file())
    screen.choose(exports[1], "#more")
    expect(screen.page.locator(".standfirst")).to_contain_text("Compared with", timeout=30_000)
    shown, expected = screen.record(), record(gistline.brief(reviews[150:], known=reviews[:180], issues=saved))
    assert rows_by_code(shown) == rows_by_code(expected)
    assert [(each["issue"], each["share"], each["usual"]) for each in shown["changes"]] == [
        (each["issue"], each["share"], each["usual"]) for each in expected["changes"]
    ]
    assert shown["changes"]

    show_everything(screen)
    whole, earlier = screen.record(), {each.id for each in reviews[:180]}
    now = rows_by_code(whole)
    assert {id: now[id] & earlier for id in before} == before
    assert now.keys() == rows_by_code(shown).keys()
    assert all(len(each["documents"]) == len(now[each["id"]]) for each in whole["issues"])


def test_a_new_finding_joins_the_codebook_and_can_be_deleted(screen):
    said = ("The strap", "Its strap", "My strap", "The carry strap"), ("snapped", "broke", "snapped off", "has broken")
    rows = [f"{strap} {broke} on the first day." for strap in said[0] for broke in said[1]]
    before = rows_by_code(screen.record())
    screen.choose({"july.csv": "text\n" + "\n".join([*rows, "Great sound.", "The battery died."])}, "#more")
    expect(screen.page.locator(".key-figures b").first).to_have_text("18", timeout=30_000)
    issues = screen.record()["issues"]
    ((place, new),) = [
        (n, each) for n, issue in enumerate(issues) for each in issue["points"] if each["id"] not in before
    ]
    assert new["label"] in rows
    screen.enter(screen.rows.first.get_by_label("Label"), "Mine")
    screen.settled()
    screen.rows.nth(place).locator("summary").click()
    ids = [each["id"] for each in issues[place]["points"]]
    screen.rows.nth(place).get_by_label("Delete the finding").nth(ids.index(new["id"])).click()
    assert [each for issue in screen.record()["issues"] for each in issue["points"] if each["id"] not in before] == []
    screen.button("Undo").click()
    screen.button("Undo").click()
    show_everything(screen)
    assert rows_by_code(screen.record())[new["id"]] >= {id.rpartition(":")[2] for id in new["documents"]}


def test_edits_carry_over_to_a_pair_of_files_that_was_open_before(app, exports):
    screen = app()
    screen.choose(exports[0] | exports[1])
    screen.enter(screen.rows.first.get_by_label("Label"), "Earlier")
    screen.settled()
    screen.button("New").click()
    screen.choose(exports[1])
    expect(screen.page.locator("#contents")).to_contain_text("134 rows")
    screen.enter(screen.rows.first.get_by_label("Label"), "Later")
    screen.choose(exports[0], "#more")
    expect(screen.page.locator("#contents")).to_contain_text("2 files")
    assert {"Earlier", "Later"}.intersection(screen.labels()) == {"Later"}
    screen.button("Undo").click()
    assert {"Earlier", "Later"}.intersection(screen.labels()) == {"Earlier"}
