"""What holds for every method, on seeded random texts."""

import os
import random
import subprocess
import sys

import pytest

from gistline import Document, summarize, summarize_each
from gistline.summarizing.methods import METHODS
from gistline.text.scripts import count_words

WORDS = "the of and he but river bank flood town mayor bridge rain 12 not well-known café 河水 上涨 学校".split()


def text_of(rng):
    sentences = [
        " ".join(rng.choices(WORDS, k=rng.randint(1, 25))).capitalize() + rng.choice([".", ".", "?", "。", "", "!”"])
        for _ in range(rng.randint(1, 14))
    ]
    sentences += rng.sample(sentences, len(sentences) // 3)
    return "".join(sentence + rng.choice([" ", " ", "  ", "\n", "\n\n", "\n- "]) for sentence in sentences)


def source_of(rng):
    return [Document(text_of(rng), f"d{n}", rng.choice([None, "Flood news"])) for n in range(rng.randint(1, 4))]


def lumpy(text):
    """A count of tokens that does not add up over sentences."""
    return 2 + len(text) // 4 + 3 * text.count(". ")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(12))
def test_budget_offsets_and_repeats(method, seed):
    rng = random.Random(seed)
    documents = source_of(rng)
    texts = {document.id: document.text for document in documents}
    limit, total = rng.choice([3, 9, 30, 120, 2000]), sum(map(count_words, texts.values()))
    for budget, fits in [
        ({"sentences": limit}, lambda s: len(s.sentences) <= limit),
        ({"words": limit}, lambda s: len(s.text.split()) <= count_words(s.text) <= limit),
        ({"chars": limit}, lambda s: len(s.text) <= limit),
        ({"ratio": 0.3}, lambda s: count_words(s.text) <= max(0.3 * total, 1)),
        ({"tokens": limit, "count_tokens": lumpy}, lambda s: lumpy(s.text) <= limit),
    ]:
        summary = summarize(documents, method=method, **budget)
        assert summary.text
        assert fits(summary), budget
        assert all(texts[s.document][s.start : s.end] == s.text for s in summary.sentences)
        assert "".join(summary.text.split()) == "".join("".join(s.text for s in summary.sentences).split())
        assert len({" ".join(s.text.split()) for s in summary.sentences}) == len(summary.sentences)
        assert summary == summarize(documents, method=method, **budget)


@pytest.mark.parametrize(
    "options", [{"words": 25}, {"sentences": 2, "query": "bridge rain"}, {"chars": 8}, {"ratio": 0.2}]
)
def test_each_gives_what_one_at_a_time_gives(options):
    rng = random.Random(7)
    sources = [rng.choice([source_of, text_of])(rng) for _ in range(60)]
    assert list(summarize_each(sources, **options)) == [summarize(each, **options) for each in sources]


def test_output_does_not_depend_on_the_hash_seed_or_on_earlier_calls():
    program = """
import sys, gistline
from gistline.summarizing.methods import METHODS
earlier, *texts = sys.stdin.read().split("@")
if int(sys.argv[1]):
    gistline.summarize(earlier)
print([gistline.summarize(texts, words=40, method=m) for m in METHODS])
print(gistline.brief(texts), gistline.keyphrases(texts))
"""
    rng = random.Random(3)
    texts = "@".join(text_of(rng).replace("town", "zorbton").replace("rain", "quxing") for _ in range(7))
    outputs = {
        subprocess.run(
            [sys.executable, "-X", "utf8", "-c", program, seed],
            input=texts.encode(),
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "01"
    }
    assert len(outputs) == 1
