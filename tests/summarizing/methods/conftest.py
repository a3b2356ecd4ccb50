import random
from functools import cache

import numpy as np
import pytest

import gistline


class Text:
    """Sentences of words that are their own stems, with their dense sentences-by-terms counts."""

    def __init__(self, rows):
        self.rows = [row.split() for row in rows]
        self.text = " ".join(f"{row.capitalize()}." for row in rows)
        terms = {word: place for place, word in enumerate(dict.fromkeys(" ".join(rows).split()))}
        self.counts = np.array([np.bincount([terms[w] for w in row], minlength=len(terms)) for row in self.rows])
        self._numbers = {sentence.start: number for number, sentence in enumerate(gistline.split(self.text))}
        assert len(self._numbers) == len(rows)

    def scores(self, method, **options):
        summary = gistline.summarize(self.text, method=method, language="en", **options)
        return {self._numbers[sentence.start]: sentence.score for sentence in summary.sentences}

    def picks(self, method, **options):
        return list(self.scores(method, **options))


@cache
def _sample(sentences, shortest=4, longest=16):
    draw = random.Random(sentences)
    words = [f"z{a}{b}{c}k" for a in "aou" for b in "bdfgmnprtv" for c in ("a", "o", "u", "ar", "or", "ur", "an", "on")]
    words = words[: 20 + 2 * sentences]
    weights = [1 / (rank + 3) for rank in range(len(words))]
    return Text([" ".join(draw.choices(words, weights, k=draw.randint(shortest, longest))) for _ in range(sentences)])


@pytest.fixture
def sample():
    """Makes a random text of so many sentences, whose words follow Zipf's law."""
    return _sample


@pytest.fixture
def written():
    return Text
