"""Which runs of words are candidates, and what is measured of them."""

import random
from collections import Counter

import numpy as np
import pytest

from gistline import Document
from gistline.phrases import candidates, features, model, usage
from gistline.phrases.choosing import spelling
from gistline.text.corpus import Corpus


def counted(*texts, language="en"):
    """Each candidate's spelling, with its uses and its documents."""
    corpus = Corpus([Document(text) for text in texts], {"language": language})
    found = candidates.find(corpus)
    return {spelling(corpus, found, n): (found.counts[n], found.documents[n]) for n in range(len(found.counts))}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("the solar panel and the roof", "en", {"solar", "panel", "solar panel", "roof"}),
        ("wheat, barley (oats)", "en", {"wheat", "barley", "oats"}),
        ("the cost of living", "en", {"cost", "living", "cost of living"}),
        ("an in-flight crash", "en", {"in-flight", "crash", "in-flight crash"}),
        ("the F-16 was there", "en", {"F-16"}),
        ("with Parkinson's disease", "en", {"Parkinson", "disease", "Parkinson's disease"}),
        ("in the U.S. Senate", "en", {"U.S.", "Senate", "U.S. Senate"}),
        ("it was 2019 and people said so", "en", set()),
        ("avec l'eau de la source", "fr", {"eau", "source", "eau de la source"}),
        ("气候的问题,农业", "zh", {"气候", "农业"}),
    ],
)
def test_candidates_of_a_sentence(text, language, expected):
    assert set(counted(text, language=language)) == expected


def test_inflections_hyphens_and_order_are_one_phrase():
    found = counted("We cut the fuel cost. Then the fuel cost rose.", "It is the cost of fuel, or the fuel-costs.")
    assert found["fuel cost"] == (4, 2)
    assert "cost of fuel" not in found


@pytest.mark.parametrize("seed", range(5))
def test_counts_equal_a_plain_count(seed):
    rng = random.Random(seed)
    words = ["river", "bank", "flood", "wall", "town"]
    texts = [[rng.choices(words, k=rng.randint(1, 4)) for _ in range(40)] for _ in range(3)]
    uses, documents = Counter(), Counter()
    for runs in texts:
        own = [tuple(sorted(run[a:b])) for run in runs for a in range(len(run)) for b in range(a + 1, len(run) + 1)]
        uses.update(own)
        documents.update(set(own))
    found = counted(*(" ".join(f"It was the {' '.join(run)}." for run in runs) for runs in texts))
    repeated = {tuple(sorted(text.split())): counts for text, counts in found.items() if counts[0] > 1}
    assert repeated == {key: (count, documents[key]) for key, count in uses.items() if count > 1}


def test_word_usage_tells_nouns_from_verbs_even_by_their_endings():
    noun, verb, new_noun, new_verb = usage.table("en").look_up(["election", "decide", "zorbation", "zorbize"])
    cue, determiner = usage.COLUMNS.index("after_verb_cue"), usage.COLUMNS.index("after_determiner")
    assert noun[determiner] > verb[determiner]
    assert verb[cue] > noun[cue]
    assert new_verb[cue] > new_noun[cue]
    assert not usage.table("fi").look_up(["vaalit"]).any()


def test_each_document_uses_the_table_of_its_language():
    texts = "The election was held in the town, and it is over.", "Le maire de la ville est dans une école avec nous."
    corpus = Corpus([Document(text) for text in texts])
    expected = np.vstack([usage.table("en").look_up(["election"]), usage.table("fr").look_up(["maire"])])
    assert np.array_equal(usage.describe(corpus, np.array([1, 12])), expected)


def test_means_over_uses():
    rows = np.array([[1, 2], [3, 4], [5, 8], [7, 7]], np.float32)
    assert features._means(rows, np.array([0, 1, 3]), np.array([1, 2, 1])).tolist() == [[1, 2], [4, 6], [7, 7]]


def test_network_worked_example():
    # The units are 2 and 0, so the logit is 2 * 1.5 - 3 = 0; then 0 and 1, so it is 4 - 3 = 1.
    net = model.Model(np.array([[1.0, -1.0]]), np.zeros(2), np.array([1.5, 4.0]), np.array([-3.0]))
    assert net.chances(np.array([[2.0], [-1.0]])) == pytest.approx([0.5, 1 / (1 + np.exp(-1))])
