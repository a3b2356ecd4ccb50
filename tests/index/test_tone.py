"""Clauses and their tone. None of these texts is among those that the model was fitted to."""

import random
from itertools import pairwise

import numpy as np
import pytest

from gistline import Document
from gistline.describing.tone import sides
from gistline.index.core import Index
from gistline.index.tone import Tone, clauses
from gistline.index.tone.model import Model, paired
from gistline.text.corpus import Corpus


def index_of(*texts, **options):
    return Index(Corpus([Document(text) for text in texts], options))


def judged(text, **options):
    index = index_of(text, **options)
    words = [index.corpus.spelling(start, end - start) for start, end in pairwise(index.tone.clause_bounds)]
    return list(zip(words, sides(index.tone.clauses).tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Great sound, awful app", [("Great sound", 1), ("awful app", -1)]),
        ("The strap is flimsy but the dial is lovely.", [("The strap is flimsy", -1), ("but the dial is lovely", 1)]),
        ("Superb views and filthy carpets", [("Superb views", 1), ("and filthy carpets", -1)]),
        ("The porter was rude and useless.", [("The porter was rude and useless", -1)]),
        ("It wasted 1,200 pounds of mine", [("It wasted 1,200 pounds of mine", -1)]),
    ],
)
def test_each_clause_is_judged_alone(text, expected):
    assert judged(text) == expected


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("The saddle is comfortable.", 1),
        ("The saddle is not comfortable.", -1),
        ("The saddle isn't comfortable.", -1),
        ("I have had no trouble with the zip.", 1),
        ("I wish the strap were longer.", -1),
        ("Please add a way to sort by date.", -1),
        ("My parcel has not turned up.", -1),
        ("The lid cracked after three days.", -1),
        ("Do you deliver on Sundays?", 0),
        ("The zip 😡", -1),
        ("😍😍 the zip", 1),
    ],
)
def test_negations_wishes_tickets_and_emoji(text, side):
    assert sides(index_of(text).tone.documents).tolist() == [side]


@pytest.mark.parametrize(
    ("language", "praise", "complaint"),
    [
        ("de", "Der Sattel ist wunderbar bequem.", "Die Farbe gefällt mir nicht."),
        ("fr", "La selle est très confortable.", "Le vendeur était vraiment désagréable."),
        ("es", "El sillín es muy cómodo.", "El sillín no es cómodo."),
        ("pt", "O vendedor foi muito simpático.", "A embalagem chegou quebrada."),
        ("it", "Il venditore è stato gentile.", "La confezione era sporca."),
        ("nl", "De verkoper was erg vriendelijk.", "De lamp werkt niet."),
        ("ru", "Продавец был очень вежливый.", "Упаковка была грязная."),
        ("zh", "很不错的台灯。", "这个台灯不好用。"),
        ("ja", "店員はとても親切でした。", "この椅子は良くない。"),
    ],
)
def test_other_languages(language, praise, complaint):
    assert sides(index_of(praise, complaint, language=language).tone.documents).tolist() == [1, -1]


def test_handles_and_addresses_are_not_read():
    plain, addressed = index_of("The zip is stiff", "@lovely the zip is stiff http://t.co/great").tone.documents
    assert addressed == pytest.approx(plain, abs=0.25)
    assert addressed < 0


def test_a_worked_example():
    corpus = Corpus([Document("Red, but not blue.")])
    red, blue = clauses.keys_of(["red", "blue"])[:, None]
    keys = np.concatenate([paired(clauses.PLAIN, red), paired(clauses.PLAIN, blue), paired(clauses.NEGATED, blue)])
    model = Model(np.zeros((257, 1)), np.zeros((1, 6)), keys, np.array([[3.0, 1], [9, 9], [-2, 0]]), np.array([0.5]))
    tone = Tone(corpus, Index(corpus).vectors, model)

    def expected(polarity, opinion, tokens):
        chance = 1 / (1 + np.exp(-np.array([polarity, opinion]) / (tokens + 2) ** 0.5 - [0, 0.5]))
        return chance[1] * (2 * chance[0] - 1)

    assert tone.clauses == pytest.approx([expected(3, 1, 1), expected(-2, 0, 3)])
    assert tone.sentences == pytest.approx([expected(0.6 * 3 - 1.3 * 2, 0.6, 4)])


def test_a_row_has_the_same_tone_in_any_company_and_any_block(monkeypatch):
    chance = random.Random(0)
    words = "great awful not but and , . ? wish the zip 😡 😍 :) slow @shop although \n\n".split(" ")
    texts = ["", "😍", *(" ".join(chance.choices(words, k=chance.randrange(12))) for _ in range(150)), "zip", "😡"]
    together = index_of(*texts, language="en")
    assert set(together.corpus.sentence_bounds) <= set(together.tone.clause_bounds)
    assert np.abs(together.tone.clauses).max() <= 1
    monkeypatch.setattr(clauses, "_BLOCK", 7)
    assert index_of(*texts[::-1], language="en").tone.documents[::-1].tolist() == together.tone.documents.tolist()
