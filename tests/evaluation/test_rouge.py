import random
import re
from pathlib import Path

import pytest
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from gistline import GistlineError
from gistline.evaluation import porter, rouge

MEASURES = ["rouge1", "rouge2", "rougeLsum"]
NEWS = [path.read_text("utf-8") for path in sorted((Path(__file__).parents[2] / "examples/news").glob("*.txt"))]


def test_by_hand():
    scores = rouge("The cats sat down", "the cat lay down there")
    assert scores["rouge1"] == pytest.approx((3 / 4, 3 / 5, 2 / 3))
    assert scores["rouge2"] == pytest.approx((1 / 3, 1 / 4, 2 / 7))
    assert scores["rougeLsum"] == pytest.approx((3 / 4, 3 / 5, 2 / 3))


@pytest.mark.parametrize("stem", [True, False])
def test_equals_rouge_score_on_news(stem):
    oracle = RougeScorer(MEASURES, use_stemmer=stem)
    texts = [text[:600] for text in NEWS] + ["", "?!", "The café’s naïve β-test cost £3.50, e.g. in São Paulo."]
    for place, summary in enumerate(texts):
        references = [texts[place - 1], texts[place - 2], texts[-1]]
        assert rouge(summary, references, stem=stem) == oracle.score_multi(references, summary)


def test_breaks_ties_between_subsequences_as_rouge_score_does():
    oracle, draw = RougeScorer(MEASURES), random.Random(0)
    for _ in range(500):
        summary, *references = (" ".join(draw.choices("aabbcdef\n", k=draw.randint(0, 30))) for _ in range(3))
        assert rouge(summary, references) == oracle.score_multi(references, summary)


def test_stems_equal_nltks():
    endings = """s ies ied eed ed ing y ational tional enci izer bly ally ationally entli eli ously ization ator alism
    iveness fulness aliti iviti biliti fully logy icate ative alize iciti ical ful ness ance er ible ement
    ion ous e ll"""
    roots = ["", "t", "a", "sk", "dy", "hop", "hopp", "fall", "fizz", "say", "geo", "adopt", "contro", "relat", "yy"]
    words = {root + first + second for root in roots for first in endings.split() for second in ("", "s", "ed", "ly")}
    words |= set(re.findall("[a-z0-9]+", " ".join(NEWS).lower()))
    oracle = PorterStemmer()
    assert {word: porter.stem(word) for word in words} == {word: oracle.stem(word) for word in words}


@pytest.mark.parametrize(
    ("summary", "reference", "unigrams", "bigrams"),
    [
        ("今天下雨。", "今天下雨。", 1, 1),
        ("今天下雨", "明天下雨了", 3 / 5, 2 / 4),
        ("iPhone 发布", "iPhone 15 Pro Max发布", 3 / 6, 1 / 5),
        ("２０２４年", "2024年", 1, 1),
        ("Сегодня идёт дождь", "сегодня идёт снег", 2 / 3, 1 / 2),
        ("आज बारिश होगी", "आज बारिश नहीं होगी", 3 / 4, 1 / 3),
        ("ฉันดื่มน้ำ", "ฉันดื่มกาแฟ", 2 / 3, 1 / 2),
    ],
)
def test_other_scripts(summary, reference, unigrams, bigrams):
    assert [score.f for score in rouge(reference, reference).values()] == [1, 1, 1]
    scores = rouge(summary, reference)
    assert (scores["rouge1"].recall, scores["rouge2"].recall) == pytest.approx((unigrams, bigrams))


def test_accented_letters_count_outside_english():
    assert rouge("pêche", "pèche", language="fr")["rouge1"].f == 0


def test_no_reference_is_an_error():
    with pytest.raises(GistlineError, match="at least one reference"):
        rouge("Oaks grow.", [])
