import math
import re
import runpy
from pathlib import Path

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from gistline import GistlineError, ask, brief, summarize
from gistline.budgets import tokens

TEXT = "The pier reopened today. Entry is free. The cafe on the pier opens in June."


@pytest.fixture
def tokenizer(tmp_path):
    """One token for each word and each mark. Like many a real file, it asks for long texts to be truncated."""
    made = Tokenizer(models.WordLevel({"?": 0}, "?"))
    made.pre_tokenizer = pre_tokenizers.Whitespace()
    made.enable_truncation(3)
    made.save(str(tmp_path / "tokenizer.json"))
    return tmp_path / "tokenizer.json"


@pytest.mark.parametrize("name", [lambda path: path, str, lambda path: path.parent])
def test_a_tokenizer_counts_exactly(tokenizer, name):
    assert (
        summarize(TEXT, method="lead", tokens=9, tokenizer=name(tokenizer)).text
        == "The pier reopened today. Entry is free."
    )
    assert summarize(TEXT, method="lead", tokens=8, tokenizer=name(tokenizer)).text == "The pier reopened today."


def test_answers_and_briefings_take_a_tokenizer(tokenizer):
    assert ask(TEXT, "Is entry free?", tokens=4, tokenizer=tokenizer).text == "Entry is free."
    assert 0 < len(re.findall(r"\w+|\S", brief(TEXT, tokens=9, tokenizer=tokenizer).text)) <= 9


def test_the_documented_counter_runs(tokenizer, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs/guide-budgets.md").read_text("utf-8")
    monkeypatch.chdir(tokenizer.parent)
    Path("counting.py").write_text(re.search(r"# counting\.py\n(.*?)```", guide, re.DOTALL)[1])
    assert runpy.run_path("counting.py")["count"]("The pier reopened today.") == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tokens": 9, "tokenizer": "absent.json"}, "cannot be loaded"),
        ({"tokens": 9, "tokenizer": __file__}, "cannot be loaded"),
        ({"tokens": 9, "tokenizer": "absent.json", "count_tokens": len}, "give only one"),
        ({"words": 9, "tokenizer": "absent.json"}, "needs a budget in tokens"),
    ],
)
def test_a_wrong_counter_names_its_cause(options, message):
    with pytest.raises(GistlineError, match=message):
        summarize(TEXT, **options)


def test_the_estimate_adds_up_the_costs_of_the_pieces():
    pieces = {"word": 3, "letter of an unknown word": 5, "digit": 2, "space before a digit": 1, "comma or full stop": 1}
    assert {name: count for name, count in tokens.pieces_of("The zorbs cost 45.").items() if count} == pieces
    cost = sum(tokens.COSTS[name] * count for name, count in pieces.items())
    assert tokens.estimate("The zorbs cost 45.") == math.ceil(cost) + tokens.MARGIN


@pytest.mark.parametrize("text", ["한국어", "ไทย", "🙂🙂", "\ud800"])
def test_a_script_without_a_fitted_cost_counts_by_its_bytes(text):
    assert tokens.estimate(text) == len(text.encode(errors="surrogatepass")) + tokens.MARGIN


def test_tokens_alone_fill_the_budget_by_the_estimate():
    assert summarize(TEXT, method="lead", tokens=16).text == "The pier reopened today. Entry is free."
