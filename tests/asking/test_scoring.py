import math

import numpy as np
import pytest

from gistline import Document
from gistline.index.scoring import K1, B, Scorer
from gistline.index.spelling import Spellings
from gistline.text.corpus import Corpus


def scorer_of(*texts):
    return Scorer(Corpus([Document(text, str(number)) for number, text in enumerate(texts)]))


def marked(found):
    return [found.corpus.spelling(token) for token in found.tokens]


def test_units_are_scored_by_bm25():
    texts = ["Zorb zorb klin dax.", "Klin dax.", "Dax vum vum vum vum vum."]
    found = scorer_of(*texts).match("zorb klin dax")
    words = [text.lower().rstrip(".").split() for text in texts]
    idf = {word: math.log(4 / (sum(each.count(word) for each in words) + 0.5)) for word in ("zorb", "klin", "dax")}

    def bm25(own):
        return sum(idf[w] * own.count(w) / (own.count(w) + K1 * (1 - B + B * len(own) / 4)) for w in idf)

    assert found.units(np.arange(3), 3) == pytest.approx([bm25(own) / sum(idf.values()) for own in words], rel=1e-5)


def test_a_keyword_counts_less_from_further_away_and_never_from_another_document():
    found = scorer_of("Aa bb.", "Zorb is here. Cc dd. Ee ff. Gg hh.", "Ii jj.").match("zorb")
    assert found.sentences == pytest.approx([0, 1, 0.6, 0.35, 0.2, 0])
    assert found.own.tolist() == [0, 1, 0, 0, 0, 0]


def test_sentences_left_out_of_the_units_do_not_count():
    found = scorer_of("Zorb one.", "Zorb two.").match("zorb")
    assert (found.units(np.array([-1, 1]), 2) > 0).tolist() == [False, True]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("connecting", ["connects"]),
        ("the pier", ["pier"]),
        ("baggage", ["luggage"]),
        ("Gepäck", ["luggage"]),
        ("Oyelarran", ["Oyelaran"]),
        ("WHO rules", ["WHO"]),
        ("1963", []),
    ],
)
def test_matches_by_stem_meaning_and_spelling_are_marked(query, words):
    scorer = scorer_of("A road connects the pier. My luggage was lost in 1962. Oyelaran wrote to the WHO.")
    assert marked(scorer.match(query)) == words


def test_a_word_that_is_a_stop_word_in_another_language_is_still_a_keyword():
    assert marked(scorer_of("The war ended in spring. The pier was built later.").match("war")) == ["war"]


def test_the_stop_words_of_a_foreign_question_are_no_keywords():
    query = scorer_of("The residents were evacuated.").match("¿Dónde están los vecinos?").query
    assert [query.words[place] for place in query.keywords] == ["vecinos"]


def test_a_query_on_another_subject_scores_nothing_and_says_so():
    found = scorer_of("The algebra lesson was short.").match("zebra")
    assert not found.bears and "“zebra”" in found.reason
    assert found.sentences.tolist() == [0]


def test_a_general_word_does_not_decide_what_a_unit_is_about():
    scorer = scorer_of("The nurses want a rise.", "The nurses went on strike.", "Fans want a cup.")
    assert scorer.match("What did the nurses want?").about(np.arange(3), 3).tolist() == [True, True, False]


def test_the_callers_own_keywords_are_scored():
    scorer = scorer_of("One two.", "Three four.")
    scores = scorer.match_tokens([np.array([3]), np.zeros(0, int)]).units(np.arange(2), 2)
    assert scores == pytest.approx([0, 1 / (1 + K1)])


def test_likeness_of_spelling_is_dices_coefficient_on_trigrams():
    # With its two ends, "pier" has _pi, pie, ier and er_. "piers" has five, and shares the first three.
    words, terms, dice = Spellings(["moth", "piers"]).like(["pier"])
    assert (words.tolist(), terms.tolist(), dice.tolist()) == ([0], [1], [2 * 3 / 9])
