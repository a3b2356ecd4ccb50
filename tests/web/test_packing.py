"""What the shared file holds, and what it leaves out."""

import json
import re
from dataclasses import replace

import pytest
from lxml import html as markup

import gistline
from gistline import Document, Issue
from gistline.document import Reading, Skipped
from gistline.rendering import render
from gistline.rendering.html import page
from gistline.rendering.html.concept_map import concept_map
from gistline.rendering.listings import Matches
from gistline.results import Link, Sentence


def embedded(html):
    return json.loads(markup.fromstring(html).get_element_by_id("evidence").text)


def held(html):
    return {document["name"] for document in embedded(html)["documents"].values()}


@pytest.fixture(scope="module")
def reviews():
    texts = [f"The {part} failed on day {n} of use." for part in ("battery", "screen") for n in range(120)]
    rows = [
        Document(text, f"R{n}", row=n + 2, origin="/home/ada/reviews.csv", columns={"mail": "ada@x.invalid", "t": text})
        for n, text in enumerate([*texts, "The parcel came on Tuesday."])
    ]
    return gistline.brief(rows, issues=[["battery"], ["screen"]], sentences=4)


def cited(briefing):
    return {sentence.document for issue in briefing.issues for sentence in issue.sentences}


def test_it_holds_only_the_rows_that_it_shows_and_says_so(reviews):
    html = page(reviews)
    lists = embedded(html)["lists"]
    shown = {"".join(entry["text"]) for listing in lists.values() for entry in listing["entries"]}
    quoted = {row.text for row in reviews.sources if row.id in cited(reviews)}
    assert {row.text for row in reviews.sources if row.text in html} == shown | quoted
    assert f"from {len(shown | quoted)} rows, of the 241 read." in html
    assert lists["issue-0"]["total"] == 120
    best = [f"row {int(id[1:]) + 2}" for id in reviews.issues[0].documents[:20]]
    assert [entry["cite"][0] for entry in lists["issue-0"]["entries"]] == best


def test_a_row_in_no_issue_is_listed_with_its_text(reviews):
    (entry,) = embedded(page(replace(reviews, unassigned=("R240",))))["lists"]["unassigned"]["entries"]
    assert (entry["cite"], entry["text"]) == (["row 242"], ["The parcel came on Tuesday."])


@pytest.mark.parametrize("with_sources", [False, True])
def test_other_columns_stay_out(reviews, with_sources):
    assert "ada@" not in page(reviews, with_sources=with_sources)


@pytest.fixture
def patients(tmp_path):
    rows = "".join(
        f"zq{n}@x.invalid,1961-03-1{n},2024-05-1{n},https://x.invalid/r?token=zq{n},Note on Zq{n},"
        f"The wait was {n} hours long.\n"
        for n in range(9)
    )
    for name in ("north.csv", "south.csv"):
        (tmp_path / name).write_text(f"ID,date_of_birth,date,url,title,comment\n{rows}")
    return tmp_path


@pytest.mark.parametrize("tables", ["north.csv", "."])
@pytest.mark.parametrize("kind", ["brief", "summarize", "search", "one row"])
def test_no_cell_but_the_text_is_in_the_page_unless_asked_for(patients, tables, kind):
    rows = gistline.read(patients / tables)
    result = {
        "brief": lambda: gistline.brief(rows, issues=[["wait"]]),
        "summarize": lambda: gistline.summarize(rows),
        "search": lambda: Matches("wait", gistline.Collection(rows).search("wait"), rows),
        "one row": lambda: gistline.summarize(rows[:1]),
    }[kind]()
    html = render(result, "html")
    assert "hours long" in html
    assert "row 2" in html
    assert re.findall(r"(?i)\bzq\d|1961-|2024-05-1|x\.invalid", html) == []
    assert "token=zq0" in render(result, "html", with_sources=True)


def test_it_says_which_columns_were_used(patients):
    tree = markup.fromstring(page(gistline.summarize(gistline.read(patients / "north.csv"))))
    account = {term.text: term.getnext().text_content() for term in tree.iter("dt")}
    assert (account["Text column"], account["Date column"], account["Id column"]) == ("comment", "date", "ID")


def test_a_note_on_unclear_dates_quotes_no_cell(tmp_path):
    rows = "".join(f"0{n}/0{10 - n}/2023,The wait was {n} hours long.\n" for n in range(1, 10))
    (path := tmp_path / "visits.csv").write_text(f"date,comment\n{rows}")
    html = page(gistline.summarize(gistline.read(path)))
    assert "Day and month cannot be told apart" in html
    assert "/2023" not in html


def test_a_callers_ids_and_the_paths_of_addresses_stay_out():
    address = "https://docs.invalid/d/secret/view"
    documents = [
        Document("The goat won.", "secret@x.invalid"),
        Document("Rain fell.", address[8:], origin=address, link=address),
    ]
    skipped = [Skipped(f"{address}2", f"it led to {address}3")]
    html = page(gistline.summarize(Reading(documents, skipped), method="lead"))
    assert held(html) == {"document 0", "docs.invalid"}
    assert "secret" not in html


@pytest.mark.parametrize("between", ["\n\n", " "], ids=["paragraphs", "one line"])
def test_of_a_long_text_it_holds_the_quote_and_its_neighbours(between):
    lines = ["The goat won.", "Everyone cheered.", *(f"Secret number {n} was kept." for n in range(3000))]
    summary = gistline.summarize(between.join(lines), method="lead", sentences=1)
    html = page(summary)
    assert "Everyone cheered." in html
    assert not any(line in html for line in lines[40:])
    assert lines[-1] in page(summary, with_sources=True)


def test_every_part_is_the_sources_own_text_at_its_place(briefing):
    for number, document in embedded(page(briefing))["documents"].items():
        text = briefing.sources[int(number)].text
        assert all(text.startswith(part, start) for start, part, *_ in document["parts"])


def test_a_term_opens_its_paragraphs_wherever_they_are():
    rows = [Document(f"The battery and charger failed on day {n}.", row=n + 2) for n in range(80)]
    rows += [Document(f"A cable, number {n}, among other things that came with it.", row=n + 82) for n in range(4)]
    rows += [Document("It broke in two.", title="Plug", row=86)]
    lists = embedded(page(gistline.brief(rows, issues=[["battery", "charger", "cable", "plug"]], sentences=1)))["lists"]
    assert [entry["text"][1] for entry in lists["term-0-2"]["entries"]] == ["cable"] * 4
    assert [(e["title"], e["text"]) for e in lists["term-0-3"]["entries"]] == [("Plug", ["It broke in two."])]


def test_a_page_of_feedback_needs_no_search_of_the_whole_collection(reviews):
    def refuse(*_):
        pytest.fail("The collection's words were indexed.")

    lists = embedded(page(replace(reviews, _search=refuse)))["lists"]
    assert (lists["term-0-0"]["total"], lists["sentence-0"]["total"]) == (120, 120)


def test_a_short_row_is_whole_in_the_pane_and_a_long_one_is_cut_between_sentences():
    filler = "We bought it in the spring for our kitchen and were glad. "
    texts = [f"{filler * count}The battery died. {filler * count}".strip() for count in (5, 20)]
    rows = [Document(text, row=n + 2) for n, text in enumerate(texts)]
    content = embedded(page(gistline.brief(rows, issues=[["battery"]], kind="feedback")))
    listed = {entry["document"]: "".join(entry["text"]) for entry in content["lists"]["issue-0"]["entries"]}
    assert listed == {0: texts[0], 1: f"…{filler}The battery died. {(filler * 2).strip()}…"}
    short, long = ([text for _, text, *_ in content["documents"][n]["parts"] if text] for n in "01")
    assert short == texts[:1]
    assert (long[0][:9], long[0][-10:]) == ("We bought", "were glad.")


def test_a_summarys_sentence_lists_the_paragraphs_that_share_its_words():
    others = ["A goat ate the roses.", "The prize was a ribbon.", "It rained all day."]
    text = "\n\n".join(["The old goat from the hill farm won the first prize.", *others])
    listing = embedded(page(gistline.summarize(text, method="lead", sentences=1)))["lists"]["sentence-0"]
    assert sorted("".join(entry["text"]) for entry in listing["entries"]) == others[:2]


def test_a_listed_paragraph_cites_the_page_of_its_match():
    document = Document("It rained all day. The goat won.\n\nThe goat slept.", "fair", pages=(0, 19))
    entries = embedded(page(gistline.brief(document, issues=[["won"]])))["lists"]["term-0-0"]["entries"]
    assert [entry["cite"][1] for entry in entries] == ["p. 2, ¶1"]


@pytest.mark.parametrize("folder", ["/home/ada/", "C:\\Users\\ada\\", "\\\\server\\ada\\work\\", "file:///home/ada/"])
@pytest.mark.parametrize("with_sources", [False, True])
def test_no_absolute_path_is_written(folder, with_sources):
    paths = [f"{folder}{name}" for name in ("may/goat.txt", "june/goat.txt", "fair.txt")]
    documents = [Document(f"The goat won prize {n}.", path, origin=path) for n, path in enumerate(paths)]
    scan = f"{folder}scan.pdf"
    html = page(
        gistline.summarize(Reading(documents, [Skipped(scan, f"{scan} has no text")]), method="lead"),
        with_sources=with_sources,
    )
    assert held(html) == {"may/goat.txt", "june/goat.txt", "fair.txt"}
    assert "scan.pdf has no text" in html
    assert "ada" not in html


def test_the_key_in_a_private_feeds_address_stays_out():
    feed = "https://ada:secret@news.invalid/feed.rss?key=secret"
    html = page(
        gistline.summarize(
            [Document(f"The goat won prize {n}.", f"news.invalid/feed.rss?key=secret:{n}", origin=feed) for n in (1, 2)]
        ),
        with_sources=True,
    )
    assert held(html) == {"news.invalid/feed.rss:1", "news.invalid/feed.rss:2"}
    assert "secret" not in html


def test_files_read_by_their_absolute_path_are_named_without_it(briefing, examples):
    assert str(examples.parent) not in page(briefing)


def test_issues_past_the_budget_are_listed(briefing):
    extra = [Issue(f"Minor matter {n}", ("matter",), (), (), 0.0) for n in range(30)]
    tree = markup.fromstring(page(replace(briefing, issues=(briefing.issues[0], *extra))))
    assert tree.xpath("//*[@class='unquoted']//*[@class='label']//text()") == [issue.label for issue in extra]


def test_the_map_follows_the_weights_and_the_shares():
    quoted = (Sentence("Text.", "a", 0, 5),)
    issues = [
        Issue("Flood", ("river", "rain", "town"), quoted, (), 0.4),
        Issue("Cup", ("match", "goal"), quoted, (), 0.1),
    ]
    links = [
        Link("river", "rain", 0.25),
        Link("rain", "river", 0.75),
        Link("town", "goal", 0.3),
        Link("rain", "match", 0.5),
    ]
    hubs, bridges = concept_map(issues, links)
    assert [(spoke.term, spoke.weight) for spoke in hubs[0].spokes] == [("river", 0.5), ("rain", 0.5), ("town", 0)]
    assert [hub.size for hub in hubs] == [1, 0.5]
    assert bridges == [("term-1-0", "term-0-1", 0.25)]


def test_a_notebook_shows_a_briefing_with_no_script(briefing):
    tree = markup.fromstring(briefing._repr_html_())
    sentences = [sentence for issue in briefing.issues for sentence in issue.sentences]
    assert [item.text.strip() for item in tree.iter("li")] == [" ".join(s.text.split()) for s in sentences]
    assert briefing.issues[0].label in tree.text_content()
    assert tree.xpath("//script | //style") == []


def test_a_notebook_shows_a_summary_as_text():
    tree = markup.fromstring(gistline.summarize("The <b>goat</b> cost $5 & won $9.")._repr_html_())
    assert [item.text_content() for item in tree.iter("li")] == ["The <b>goat</b> cost $5 & won $9. ¶1"]


def test_an_empty_summary_says_why():
    empty = next(gistline.summarize_each([" "]))
    assert empty.reason in page(empty)
    assert empty.reason in empty._repr_html_()


def test_half_an_emoji_does_not_stop_the_page():
    assert b"goat" in page(gistline.summarize("The goat \ud83d won.")).encode()
