"""What the shared file holds, and what it leaves out."""

import json
from dataclasses import replace

import pytest
from lxml import html as markup

import gistline
from gistline import Document, Issue
from gistline.document import Reading, Skipped
from gistline.rendering.html import packing, page
from gistline.rendering.html.concept_map import concept_map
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
        for n, text in enumerate([*texts, "Nothing but a stray remark."])
    ]
    return gistline.brief(rows, issues=[["battery"], ["screen"]], sentences=4)


def cited(briefing):
    return {sentence.document for issue in briefing.issues for sentence in issue.sentences}


def test_it_holds_the_cited_rows_and_each_issues_top_50_and_says_so(reviews):
    html = page(reviews)
    expected = cited(reviews) | {id for issue in reviews.issues for id in issue.documents[:50]}
    assert held(html) == expected
    assert {row.id for row in reviews.sources if row.text in html} == expected
    members = embedded(html)["lists"]["issue-0"]
    assert members["total"] == 120
    assert [entry["cite"][0] for entry in members["entries"]] == list(reviews.issues[0].documents[:50])
    assert f"This file embeds source text: {len(expected)} rows in full, of the 241 read." in html


def test_a_row_in_no_issue_is_named_without_its_text(reviews):
    assert embedded(page(reviews))["lists"]["unassigned"]["entries"] == [{"cite": ["R240"]}]


def test_other_columns_stay_out(reviews):
    assert "ada@" not in page(reviews)


def test_past_the_size_limit_every_issue_keeps_its_best(reviews, monkeypatch):
    monkeypatch.setattr(packing, "_MOST_BYTES", 30_000)
    html = page(reviews)
    assert len(markup.fromstring(html).get_element_by_id("evidence").text.encode()) <= 30_000
    kept = held(html)
    assert cited(reviews) | {id for issue in reviews.issues for id in issue.documents[:3]} <= kept
    assert not kept & {issue.documents[45] for issue in reviews.issues} - cited(reviews)


@pytest.mark.parametrize("folder", ["/home/ada/", "C:\\Users\\ada\\", "\\\\server\\ada\\work\\", "file:///home/ada/"])
def test_no_absolute_path_is_written(folder):
    paths = [f"{folder}{name}" for name in ("may/goat.txt", "june/goat.txt", "fair.txt")]
    documents = [Document(f"The goat won prize {n}.", path, origin=path) for n, path in enumerate(paths)]
    scan = f"{folder}scan.pdf"
    html = page(gistline.summarize(Reading(documents, [Skipped(scan, f"{scan} has no text")]), method="lead"))
    assert held(html) == {"may/goat.txt", "june/goat.txt", "fair.txt"}
    assert "scan.pdf has no text" in html
    assert "ada" not in html


def test_the_key_in_a_private_feeds_address_stays_out():
    feed = "https://ada:secret@news.invalid/feed.rss?key=secret"
    html = page(
        gistline.summarize(
            [Document(f"The goat won prize {n}.", f"news.invalid/feed.rss?key=secret:{n}", origin=feed) for n in (1, 2)]
        )
    )
    assert held(html) == {"news.invalid/feed.rss:1", "news.invalid/feed.rss:2"}
    assert "secret" not in html


def test_files_read_by_their_absolute_path_are_named_without_it(briefing, examples):
    assert str(examples.parent) not in page(briefing)


def test_issues_past_the_budget_are_listed(briefing):
    extra = [Issue(f"Minor matter {n}", ("matter",), (), (), 0.0) for n in range(30)]
    tree = markup.fromstring(page(replace(briefing, issues=(briefing.issues[0], *extra))))
    assert tree.xpath("//*[@class='untold']//*[@class='label']//text()") == [issue.label for issue in extra]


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
