"""A summary of minutes: the main matters, each under its title."""

from dataclasses import replace

import numpy as np

from gistline.budgets.budget import Budget
from gistline.index.core import Index
from gistline.minutes.items import wanted
from gistline.minutes.matters import ranked_matters
from gistline.minutes.quotes import quote
from gistline.results import Sentence
from gistline.support.arrays import Mask
from gistline.text.corpus import Corpus


def extract(corpus: Corpus, budget: Budget, seen: Mask | None) -> tuple[tuple[Sentence, ...], str] | None:
    """The sentences and their joined text, or None if no titled item has a statement that is not `seen`."""
    items = wanted(corpus, np.ones(len(corpus.documents), np.bool_), None, seen)
    if not any(item.title for item in items):
        return None
    index = Index(corpus)
    budget = budget.of(index.word_count)
    quoted, text = quote(index, ranked_matters(corpus, items), budget, seen, as_summary=True)
    sentences = [replace(each, heading=None) for own in quoted for each in own]
    return tuple(sorted(sentences, key=lambda each: each.start) if len(index.sizes) == 1 else sentences), text
