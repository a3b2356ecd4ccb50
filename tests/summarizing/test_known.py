import numpy as np
import pytest

from gistline import Document
from gistline.summarizing.methods import METHODS
from gistline.summarizing.summary import Known, plan, summary_of
from gistline.text.corpus import Corpus

SENTENCES = [
    "The river flooded the town on Monday.",
    "The town bridge over the river fell.",
    "Schools stay shut today.",
]


def summary(seen, **options):
    corpus = Corpus([Document(" ".join(SENTENCES))])
    known = Known(np.array(seen, bool), np.zeros(len(corpus.first_tokens)))
    return summary_of(corpus, *plan(options), options, known=known)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"words": 100}, {"sentences": 2}])
def test_a_sentence_that_the_reader_has_seen_is_never_taken(method, budget):
    assert summary([1, 0, 1], method=method, **budget).text == SENTENCES[1]


def test_nothing_new_is_said_plainly():
    found = summary([1, 1, 1])
    assert (found.text, found.reason) == ("", "Nothing here is new.")
