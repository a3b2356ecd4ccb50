import numpy as np
import pytest
from scipy import stats

from gistline import Document, GistlineError, evaluation


def test_extract_score_uses_the_usual_definitions():
    assert evaluation.extract_score([0, 1], [1, 2, 3, 4]) == pytest.approx((1 / 2, 1 / 4, 1 / 3))


@pytest.mark.parametrize(("extracts", "wanted"), [([[0, 1], [1, 2], [1, 2, 3]], [1, 2]), ([[0, 0, 1], [1, 2]], [1])])
def test_majority_is_more_than_half(extracts, wanted):
    assert evaluation.majority(extracts) == wanted


def test_agreement():
    cases = evaluation.read_cases([{"sentences": list("abcde"), "extracts": [[0, 1], [1, 2], [1, 2]]}])
    assert evaluation.agreement(cases) == evaluation.Agreement(1, 5, (1, 1, 1), pytest.approx(2 / 3))


@pytest.mark.parametrize(
    ("found", "wanted", "language", "score"),
    [
        (["Stocks", "Hong", "hk"], ["stock", ["Hong Kong", "HK"], "merger", "bank"], None, (2 / 3, 1 / 2, 4 / 7)),
        (["Hong"], ["Hong Kong"], None, (0, 0, 0)),
        (["stock", "stocks"], ["stock", "Stock"], None, (1, 1, 1)),
        (["HK", "Hong Kong"], [["Hong Kong", "HK"]], None, (1 / 2, 1, 2 / 3)),
        (["journaux nationaux"], ["journal national"], "fr", (1, 1, 1)),
        (["香港", "股票"], ["香港", "股票市场"], None, (1 / 2, 1 / 2, 1 / 2)),
        ([], ["stock"], None, (0, 0, 0)),
    ],
)
def test_keyphrases_match_by_stems(found, wanted, language, score):
    assert evaluation.keyphrase_score(found, wanted, language=language) == pytest.approx(score)


def test_compression_ratio():
    assert evaluation.compression_ratio("Oaks grow.", ["Oaks grow. Elms rot.", "Ships sail far away."]) == 2 / 8


@pytest.mark.parametrize(
    ("terms", "loss"), [(["oak"], 2 / 4), (["red oak"], 3 / 4), ("The oak burns.", 1 / 4), ([], 1)]
)
def test_information_loss(terms, loss):
    source = Document("Red oaks grow.\n\nThe oak is red.\n\nFirs burn.\n\nThe ships sail.", title="Trees")
    assert evaluation.information_loss(terms, source) == pytest.approx(loss)


@pytest.mark.parametrize("measure", [evaluation.compression_ratio, evaluation.information_loss])
@pytest.mark.parametrize("source", [" ", []])
def test_a_blank_source_is_an_error(measure, source):
    with pytest.raises(GistlineError, match="no words"):
        measure("Oaks grow.", source)


def test_bootstrap_agrees_with_scipy_and_with_itself():
    values = np.random.default_rng(1).beta(2, 5, 200)
    first, second = evaluation.bootstrap([values.tolist()] * 2)
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
    assert (first.mean, first.low, first.high) == pytest.approx((values.mean(), *theirs), abs=0.003)
    assert first.low == pytest.approx(second.low)
    assert evaluation.bootstrap([values.tolist()] * 2)[0] == first
