from itertools import count, islice

import pytest

from gistline import Document, GistlineError, summarize, summarize_each
from gistline.summarizing.methods import METHODS

TEXT = "The pier reopened today. Repairs to its long wooden deck took the whole winter. Entry is free."


@pytest.mark.parametrize(
    ("budget", "expected"),
    [
        ({"sentences": 2}, "The pier reopened today. Repairs to its long wooden deck took the whole winter."),
        ({"words": 7}, "The pier reopened today. Entry is free."),
        ({"words": 6}, "The pier reopened today."),
        ({"chars": 39}, "The pier reopened today. Entry is free."),
        ({"chars": 38}, "The pier reopened today."),
        ({"ratio": 0.5}, "The pier reopened today. Entry is free."),
        ({"tokens": 39, "count_tokens": len}, "The pier reopened today. Entry is free."),
        ({"tokens": 38, "count_tokens": len}, "The pier reopened today."),
        ({"pages": 1}, TEXT),
    ],
)
def test_a_pick_that_does_not_fit_is_skipped(budget, expected):
    assert summarize(TEXT, method="lead", **budget).text == expected


def test_chinese_sentences_need_no_room_for_spaces():
    assert summarize("码头开放了。门票免费。欢迎大家。", method="lead", chars=11).text == "码头开放了。门票免费。"


@pytest.mark.parametrize(
    ("text", "budget", "expected"),
    [
        (TEXT, {"words": 2}, "The pier"),
        (TEXT, {"chars": 12}, "The pier"),
        ("码头今天重新开放了。", {"chars": 4}, "码头今天"),
    ],
)
def test_when_no_sentence_fits_the_best_is_cut(text, budget, expected):
    (sentence,) = summarize(text, method="lead", **budget).sentences
    assert (sentence.text, sentence.start, sentence.end, sentence.cut) == (expected, 0, len(expected), True)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["The pier reopened.", "It is what it is. We were there.", TEXT])
def test_more_asked_for_than_exists_gives_all(method, text):
    assert summarize(text, method=method, sentences=9).text == text


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (" \n", {}, "no words"),
        ([], {}, "no words"),
        (Document("", title="Only a title"), {}, "no words"),
        (b"bytes", {}, "not bytes"),
        ([Document("A b.", "x"), Document("C d.", "x")], {}, "Two documents have the id 'x'"),
        (TEXT, {"words": 5, "chars": 9}, "both words and chars"),
        (TEXT, {"words": 0}, "whole number"),
        (TEXT, {"ratio": 2}, "at most 1"),
        (TEXT, {"count_tokens": len}, "tokens"),
        (TEXT, {"word": 5}, "use words"),
        (TEXT, {"method": "magic"}, "choose one of auto, relevance"),
        (TEXT, {"method": "lsa", "weighting": "xyz"}, "one of nnn"),
        (TEXT, {"weighting": "bnn"}, "use the method relevance or lsa"),
        (TEXT, {"method": "lead", "query": "pier"}, "cannot honour query"),
        (TEXT, {"language": "Elvish"}, "no language 'Elvish'"),
        (TEXT, {"stop_words": "the"}, "a list of words"),
    ],
)
def test_bad_input_names_its_cause(source, options, message):
    with pytest.raises(GistlineError, match=message):
        summarize(source, **options)


@pytest.mark.parametrize("method", ["auto", "lead"])
def test_each_goes_on_past_blank_sources(method):
    sources = ["", "Tides run high.", [], " ", "Boats stay in.", None, "Nets dry.", "..."]
    found = list(summarize_each(sources, method=method))
    assert [each.text for each in found] == ["", "Tides run high.", "", "", "Boats stay in.", "", "Nets dry.", ""]
    assert all(bool(each.reason) != bool(each.text) for each in found)


def test_each_is_lazy():
    summaries = summarize_each(f"Boat {n} sailed." for n in count())
    assert [each.text for each in islice(summaries, 2)] == ["Boat 0 sailed.", "Boat 1 sailed."]


def test_each_yields_what_came_before_a_failure():
    def sources():
        yield from ("One sailed.", "Two sailed.", "Three sailed.")
        raise OSError

    found = []
    with pytest.raises(OSError):
        found.extend(each.text for each in summarize_each(sources()))
    assert found == ["One sailed.", "Two sailed.", "Three sailed."]
