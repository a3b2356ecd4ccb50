"""Texts that leave the classic methods little or nothing to tell sentences apart by."""

import pytest

import gistline
from gistline.options import WEIGHTINGS

pytestmark = pytest.mark.filterwarnings("error")
CLASSICS = ["relevance", "lsa", "lead", "luhn", "edmundson", "lexrank", "textrank", "sumbasic", "kl"]
CHOICES = [{"method": method} for method in CLASSICS] + [
    {"method": method, "weighting": scheme} for method in CLASSICS[:2] for scheme in WEIGHTINGS[3::4]
]


@pytest.mark.parametrize("choice", CHOICES, ids=lambda choice: "-".join(choice.values()))
@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Oaks.", "Oaks."),
        ("It is. So it was.", "It is. So it was."),
        ("It is. " * 200, "It is."),
        ("Oaks grow. " * 200 + "It is.", "Oaks grow. It is."),
        ("Oaks grow. Ships sail. It is.", "Oaks grow. Ships sail. It is."),
    ],
    ids=["one word", "stop words", "many stop words", "repeats", "nothing shared"],
)
def test_what_fits_comes_back_whole(choice, text, whole):
    assert gistline.summarize(text, **choice).text == whole


@pytest.mark.parametrize("method", CLASSICS)
def test_a_token_budget_finds_the_one_sentence_that_fits(method):
    text = " ".join(f"Oaks and elms grow in field {number}." for number in range(30)) + " Firs burn."
    assert gistline.summarize(text, method=method, tokens=12, count_tokens=len).text == "Firs burn."
