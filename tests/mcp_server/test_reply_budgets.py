"""A whole reply, with its data, fits its budget."""

import json
import shutil
from pathlib import Path

import pytest

import gistline
from gistline.budgets.tokens import estimate
from gistline.mcp.replies import DEFAULT_TOKENS

EXAMPLES = Path(__file__).parents[2] / "examples"
CALLS = [
    ("list_documents", {"limit": 1000, "within": "reviews.csv"}),
    ("list_documents", {"within": "wide.csv"}),
    ("ask", {"question": "How many homes were flooded?", "within": "news", "words": 5000}),
    ("summarize", {"within": "news", "words": 5000}),
    ("brief", {"within": "news", "words": 5000}),
    ("brief", {"within": "reviews.csv"}),
    ("brief", {"within": "reviews.csv", "by": "id", "max_ids": 1000}),
    ("brief", {"within": "reviews.csv", "by": "text"}),
    ("read", {"document": "long.txt", "chars": 100_000}),
]


@pytest.fixture(scope="module")
def agent(serving, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    shutil.copytree(EXAMPLES / "news", folder / "news")
    shutil.copy(EXAMPLES / "reviews.csv", folder)
    (folder / "long.txt").write_text("".join(f"Gate {number} opens at six.\n\n" for number in range(2000)))
    (folder / "wide.csv").write_text(
        f"text{''.join(f',q{n}' for n in range(900))}\nThe lamp broke today.{',1' * 900}\n"
    )
    with serving([folder]) as agent:
        yield agent


def size(result):
    assert not result.is_error, result.content[0].text
    return estimate(result.content[0].text) + estimate(json.dumps(result.structured_content, ensure_ascii=False))


@pytest.mark.parametrize(("tool", "arguments"), CALLS)
@pytest.mark.parametrize("tokens", [None, 500, 1500])
def test_text_and_data_fit_together(agent, tool, arguments, tokens):
    assert size(agent.call(tool, tokens=tokens, **arguments)) < (tokens or DEFAULT_TOKENS)


def test_a_small_budget_keeps_the_best(agent):
    answer = agent.call("ask", question="How many homes were flooded?", within="news", tokens=200)
    briefing = agent.call("brief", within="news", tokens=200)
    assert max(size(answer), size(briefing)) < 200
    best = gistline.ask(gistline.read(EXAMPLES / "news"), "How many homes were flooded?", tokens=100).sentences[0]
    (quote, *_) = answer.structured_content["sentences"]
    assert (quote["document"], quote["start"]) == (f"news/{best.document}", best.start)
    assert quote["text"] in answer.content[0].text
    whole, short = gistline.brief(gistline.read(EXAMPLES / "news")).issues, briefing.structured_content
    assert (short["issues"][0]["label"], short["issues"][0]["count"]) == (whole[0].label, len(whole[0].documents))
    assert len(short["issues"]) + short["issues_left_out"] == len(whole)
    assert f"Left out: issues {short['issues_left_out']}." in briefing.content[0].text


def test_a_budget_too_small_is_told_one_that_does(agent):
    least = int(agent.error("summarize", within="news", words=50, tokens=10).rpartition("=")[2].rstrip("."))
    (quote,) = agent.data("summarize", within="news", words=50, tokens=least)["sentences"]
    (source,) = gistline.read(EXAMPLES / quote["document"])
    assert (source.text[quote["start"] : quote["end"]], quote["cut"]) == (quote["text"], True)


@pytest.mark.parametrize("tool", ["summarize", "brief"])
def test_a_budget_for_the_quotes_holds_too(agent, tool):
    assert 0 < len(agent.data(tool, within=["news"], chars=300)["text"]) <= 300


def test_pages_that_the_budget_shortens_miss_nothing(agent):
    ids, page = [], {"next_offset": 0}
    while "next_offset" in page:
        page = agent.data("list_documents", within="reviews.csv", limit=1000, offset=page["next_offset"])
        ids += [source["id"] for source in page["sources"]]
    assert ids == [f"reviews.csv:{row.id}" for row in gistline.read(EXAMPLES / "reviews.csv")]
