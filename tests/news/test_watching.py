"""The watch list: subjects that come first, by name or by meaning."""

import csv
import io
import json

import pytest

from gistline import Document, GistlineError, brief
from gistline.briefing.memory import Memory
from gistline.rendering import markdown, records, spreadsheet, text

TOWNS = (
    "Aldery Brenholt Corvane Dunmore Eskil Farrow Galdon Hesper Irvane Jorvik Kelmar Lunde Morven Norbeck Orlen Pellam"
)
EVENTS = (
    "library comet marathon cathedral vineyard orchestra glacier museum lottery volcano circus bakery regatta "
    "zoo castle lighthouse"
)
STORIES = [
    Document(f"{lead} {town} {event}.", f"{event}-{outlet}", f"{town} {event} {verb}", outlet=outlet)
    for town, event in zip(TOWNS.split(), EVENTS.split(), strict=True)
    for outlet, verb, lead in (("post", "draws crowds", "Crowds saw the"), ("wire", "is on show", "All came to the"))
]
ACME = Document(
    "The price of rivets fell again. Acme closed its rivet works on Monday.", "acme", "Rivet works shuts", outlet="wire"
)
DOCKS = Document(
    "Dockworkers at the port went on strike over pay, and their union says that they will stay out until Friday.",
    "docks",
    "Dockers' walkout halts container ships",
    outlet="post",
)
DAY = [*STORIES, ACME, DOCKS]


def watched(briefing):
    return [(issue.documents, issue.watched) for issue in briefing.issues if issue.watched]


def test_a_lone_article_comes_first_by_name_or_by_meaning():
    assert {"acme", "docks"} <= set(brief(DAY).unassigned)
    briefing = brief(DAY, watch=["Acme", "port strikes", "Globex"])
    assert [issue.label for issue in briefing.issues[:2]] == [ACME.title, DOCKS.title]
    assert watched(briefing) == [(("acme",), ("Acme",)), (("docks",), ("port strikes",))]
    assert briefing.watch == {"Acme": ("acme",), "port strikes": ("docks",), "Globex": ()}
    assert not {"acme", "docks"} & set(briefing.unassigned)


def test_the_other_stories_keep_their_order_and_ids():
    others = [(issue.id, issue.documents) for issue in brief(DAY, watch=["Acme"]).issues[1:]]
    assert others == [(issue.id, issue.documents) for issue in brief(DAY).issues]


def test_an_empty_list_changes_nothing():
    assert brief(DAY, watch=[]) == brief(DAY)


def test_the_quote_names_the_subject():
    assert brief(DAY, watch=["Acme"], sentences=1).text == "Acme closed its rivet works on Monday."


def test_a_small_budget_reaches_every_subject_before_the_second_story_of_any():
    briefing = brief(DAY, watch=["crowds", "Acme"], sentences=2)
    assert [issue.watched for issue in briefing.issues if issue.sentences] == [("crowds",), ("Acme",)]


def test_a_broad_subject_leaves_room_for_the_other_news():
    reprint = Document(DOCKS.text, "docks-2", DOCKS.title, outlet="wire")
    briefing = brief([*DAY, reprint], watch=["crowds"])
    assert briefing.issues[-1].documents == ("docks", "docks-2")
    assert briefing.issues[-1].sentences
    assert "6 more watched stories, not quoted" in text.render(briefing, "point")


def test_a_story_that_only_touches_on_a_subject_comes_after_its_own_and_says_so():
    aside = Document("Crowds saw the Aldery library. Acme gave a shelf.", "aside", "Aldery library draws crowds")
    briefing = brief([*DAY, aside], watch=["Acme"])
    assert [sorted(documents) for documents, _ in watched(briefing)] == [
        ["acme"],
        ["aside", "library-post", "library-wire"],
    ]
    assert "Watched: Acme (1 of its 3 documents)" in text.render(briefing, "point")
    assert "aside" in brief([*STORIES, aside], watch=["Acme"]).issues[0].documents


def test_a_story_with_one_of_two_articles_on_a_subject_says_so_and_comes_after_its_own():
    aside = Document("Crowds saw the Aldery library. Acme gave a shelf.", "aside", "Aldery library draws crowds")
    briefing = brief([*DAY[1:], aside], watch=["Acme"])
    assert [sorted(documents) for documents, _ in watched(briefing)] == [["acme"], ["aside", "library-wire"]]
    assert "Watched: Acme (1 of its 2 documents)" in text.render(briefing, "point")


@pytest.mark.parametrize("name", ["Milei", "Meloni", "Ryanair"])
def test_a_name_that_no_article_has_finds_no_ordinary_words(name):
    shop = Document("The shop sold thousands of melons and a million other fruit, a mile from the airline.", "shop")
    assert brief([*DAY, shop], watch=[name]).watch == {name: ()}
    with pytest.raises(GistlineError, match="lower case if it is no name"):
        brief([*DAY, shop], query=name)


@pytest.mark.parametrize("query", ["dockworkkers", "hafen", "Streik", "Grève"])
def test_a_misspelt_or_foreign_query_is_no_name(query):
    assert "Dockworkers at the port" in brief(DAY, query=query).text


def test_a_name_is_found_in_another_spelling():
    assert "Brenholt" in brief(DAY, query="Brenhollt").text


def test_a_subject_with_nothing_new_is_told_from_one_with_nothing():
    memory = Memory().after(brief([*STORIES, ACME], watch=["Acme"]))
    for known in ([ACME], memory.known()):
        briefing = brief(DAY, watch=["Acme", "port strikes", "Globex"], known=known)
        assert watched(briefing) == [(("docks",), ("port strikes",))]
        assert briefing.issues[0].status == "new"
        said = text.render(briefing, "point")
        assert "Acme: nothing new (1 document already seen)\n" in said
        assert "port strikes: 1 document, in no. 1\n" in said
        assert "Globex: nothing found\n" in said


def test_the_users_own_list_of_issues_prevails():
    issues = brief(DAY, watch=["Acme", "port strikes"]).issues
    briefing = brief(DAY, watch=["Acme", "port strikes"], issues=[issues[2], issues[0]])
    assert [issue.watched for issue in briefing.issues] == [(), ("Acme",)]
    assert "port strikes: 1 document, not listed here" in text.render(briefing, "point")


def test_every_format_names_the_subjects():
    briefing = brief(DAY, watch=["Acme", "*Globex*"])
    assert "- \\*Globex\\*: nothing found" in markdown.render(briefing, "point")
    assert json.loads(records.render(briefing, "point"))["watch"] == {"Acme": ["acme"], "*Globex*": []}
    rows = spreadsheet.render(briefing, "point", table="issues")
    first = next(csv.DictReader(io.StringIO(rows)))
    assert (first["issue"], first["watched"]) == (ACME.title, "Acme")


@pytest.mark.parametrize("watch", ["Acme", [""], ["?"], [3]])
def test_anything_but_a_list_of_subjects_is_refused(watch):
    with pytest.raises(GistlineError, match="give a list of names or subjects"):
        brief(DAY, watch=watch)


def test_feedback_is_sent_to_themes():
    with pytest.raises(GistlineError, match="use themes"):
        brief(DAY, watch=["Acme"], kind="feedback")
