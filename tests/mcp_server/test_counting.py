"""An agent counts rows of feedback, and compares periods."""

import csv
from itertools import cycle, islice
from pathlib import Path

import pytest

import gistline

REVIEWS = Path(__file__).parents[2] / "examples/reviews.csv"
DAMAGED = [
    "The parcel arrived damaged.",
    "My parcel arrived crushed and damaged.",
    "The package was damaged on arrival.",
]
PRICE = ["The price is far too high.", "The price is much too high.", "The price is too high for what you get."]
CLAIMS = ["The parcel arrived damaged", "The price is too high"]


def rows(month, damaged, price):
    texts = [*islice(cycle(DAMAGED), damaged), *islice(cycle(PRICE), price)]
    return [
        (f"{month}-{n}", f"2024-0{month}-{n % 28 + 1:02}", f"{text} Order {month}{n}.") for n, text in enumerate(texts)
    ]


@pytest.fixture(scope="module")
def agent(serving, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "reviews.csv").write_bytes(REVIEWS.read_bytes())
    (folder / "months").mkdir()
    april, may, june = rows(4, 30, 30), rows(5, 6, 54), rows(6, 36, 24)
    for name, own in {"months/may": may, "months/june": june, "all": april + may + june}.items():
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("id", "date", "text"), *own])
    with serving([folder]) as agent:
        yield agent


@pytest.fixture(scope="module")
def reviews():
    return gistline.Collection(gistline.read(REVIEWS))


def test_rows_are_counted_by_the_agents_own_sentences_with_examples(agent):
    result = agent.call("brief", within="months/june.csv", themes=[*CLAIMS, "The driver was rude"])
    damaged, price, rude = result.structured_content["issues"]
    assert [(each["label"], each["count"]) for each in (damaged, price)] == [(CLAIMS[0], 36), (CLAIMS[1], 24)]
    assert (rude["count"], rude["sentences"]) == (0, [])
    example = damaged["sentences"][0]
    assert example["text"] in DAMAGED
    assert f"{example['text']} [{example['document']}]" in result.content[0].text
    assert example["text"] in agent.data("read", document=example["document"])["paragraphs"][0]["text"]


def test_ids_are_given_as_asked_and_the_rest_are_counted(agent):
    whole, short = (
        agent.data("brief", within="months/june.csv", themes=CLAIMS, max_ids=most)["issues"][0] for most in (100, 2)
    )
    assert set(whole["documents"]) == {f"months/june.csv:6-{n}" for n in range(36)}
    assert (short["documents"], short["documents_left_out"]) == (whole["documents"][:2], 34)


def test_the_findings_are_the_librarys(agent, reviews):
    result, whole = agent.call("brief", within="reviews.csv"), reviews.brief().findings
    given = result.structured_content["findings"]
    assert [(each["label"], each["kind"], each["count"]) for each in given] == [
        (each.label, each.kind, len(each.documents)) for each in whole[: len(given)]
    ]
    assert len(given) + result.structured_content.get("findings_left_out", 0) == len(whole)
    assert f"{whole[0].label} ({len(whole[0].documents)} reviews" in result.content[0].text


def test_counts_across_a_column_are_the_librarys(agent, reviews):
    given, whole = agent.data("brief", within="reviews.csv", by="rating"), reviews.brief(by="rating")
    assert given["totals"] == whole.totals
    assert given["issues"][0]["counts"] == {value: whole.issues[0].counts.get(value, 0) for value in whole.totals}


@pytest.mark.parametrize(
    "periods",
    [
        {"within": "months/june.csv", "known": "months/may.csv"},
        {"within": "months", "known": ["months/may.csv"]},
        {"within": "all.csv", "known": "all.csv", "since": "2024-06-01", "known_since": "2024-05-01"},
    ],
)
def test_two_periods_are_compared(agent, periods):
    result = agent.call("brief", themes=CLAIMS, **periods)
    data = result.structured_content
    assert [period["rows"] for period in data["periods"]] == [60, 60]
    shares = [(each["label"], each["share"], each["usual"]) for each in data["issues"][:2]]
    assert shares == [(CLAIMS[0], 0.6, 0.1), (CLAIMS[1], 0.4, 0.9)]
    assert {(each["share"], each["usual"]) for each in data["changes"]} == {(0.6, 0.1), (0.4, 0.9)}
    assert "up to 60%, from 10%" in result.content[0].text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"known": "all.csv"}, "give since"),
        ({"known": "all.csv", "since": "2024-01-01"}, "earlier period"),
        ({"known_since": "2024-01-01"}, "name its files in known"),
        ({"known": "july.csv"}, "list_documents"),
    ],
)
def test_periods_that_cannot_be_told_apart_are_refused(agent, arguments, said):
    assert said in agent.error("brief", within="all.csv", **arguments)
