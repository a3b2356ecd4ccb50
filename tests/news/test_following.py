"""A story has one name wherever it is shown, and its timeline follows its reports."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import gistline
from gistline.cli import main
from gistline.grouping.issues_file import dump
from gistline.mcp.digest import briefing_reply
from gistline.rendering import render

NEWS = Path(__file__).parents[2] / "examples" / "news"
ARTICLES = [
    replace(article, date=f"2024-03-0{article.id[-5]}", link=f"https://example.org/{article.id}")
    for article in gistline.read(NEWS)
    if article.id[-5].isdigit()
]
FLOOD = {article.id for article in ARTICLES if article.id.startswith("flood")}
FIRST = "River Wend floods Aldermoor after three days of rain"


@pytest.fixture(scope="module")
def news():
    return gistline.Collection(ARTICLES)


@pytest.mark.parametrize("story", [FIRST, FIRST.upper(), "flood-1.txt", "https://example.org/flood-1.txt", "Wend rain"])
def test_one_article_leads_to_all_the_reports_of_its_story(news, story):
    timeline = news.timeline(story=story)
    assert (timeline.story, set(timeline.documents)) == (FIRST, FLOOD)
    assert {sentence.document for day in timeline.days for sentence in day.sentences} <= FLOOD


def test_a_story_is_followed_by_its_name_or_from_a_briefing_of_other_files(news):
    today = [replace(article, id=f"today/{article.id}") for article in ARTICLES if article.date >= "2024-03-03"]
    (flood,) = (issue for issue in gistline.brief(today).issues if "today/flood-3.txt" in issue.documents)
    for story in (flood, flood.label):
        timeline = news.timeline(story=story)
        assert (timeline.story, set(timeline.documents)) == (flood.label, FLOOD)
        assert render(timeline).startswith(f"Timeline of “{flood.label}”")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"story": "Storm drowns the valley"}, "No article here tells the story"),
        ({"story": "?"}, "No article here tells the story"),
        ({"story": " "}, "give an Issue"),
        ({"story": FIRST, "query": "flood"}, "give one"),
    ],
)
def test_what_names_no_story_is_refused_and_leads_to_no_other(news, options, message):
    with pytest.raises(gistline.GistlineError, match=message):
        news.timeline(**options)


def test_the_command_follows_a_story():
    feed, headline = NEWS.with_name("flood.rss"), "River Wend floods Aldermoor"
    done = CliRunner().invoke(main, ["timeline", str(feed), "--story", headline], catch_exceptions=False)
    assert done.stdout.startswith(f"Timeline of “{headline}”")
    assert "flooded 600 homes" in done.stdout


def test_a_continuing_story_has_todays_name_in_every_format():
    yesterday = gistline.brief([article for article in ARTICLES if article.id == "flood-1.txt"], kind="stories")
    today = gistline.brief([article for article in ARTICLES if article.id in FLOOD - {"flood-1.txt"}], known=yesterday)
    (story,) = today.issues
    assert (story.status, story.id, story.headline) == ("continuing", yesterday.issues[0].id, story.label)
    assert story.label != yesterday.issues[0].label

    def named(table):
        return {row["issue"] for row in csv.DictReader(io.StringIO(render(today, "csv", table=table)))} - {""}

    assert named("issues") == named("rows") == named("sentences") == {story.label}
    assert openpyxl.load_workbook(io.BytesIO(render(today, "xlsx")))["Issues"]["A2"].value == story.label
    assert json.loads(render(today, "json"))["issues"][0]["label"] == story.label
    reply = briefing_reply(today, None, most_ids=None, by=None)
    assert reply.record["issues"][0]["label"] == story.label
    for shown in (render(today), render(today, "markdown"), reply.text, dump(today.issues)):
        assert story.label in shown
        assert yesterday.issues[0].label not in shown
