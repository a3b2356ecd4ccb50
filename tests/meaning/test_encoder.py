import random

import numpy as np
import pytest

from gistline.meaning import encoder

TEXTS = [
    "My downloads vanish after every update.",
    "Saved episodes disappear whenever the app updates.",
    "Downloading is quick and never fails.",
    "The courier left the parcel in the rain.",
    "Please add a dark theme.",
    "Great!",
    "",
    "A cut emoji \ud83d",
    "word " * 5000,
]


@pytest.mark.parametrize("threads", ["1", "3"])
def test_a_text_is_read_the_same_to_the_last_bit_in_any_company(threads, monkeypatch):
    alone = [encoder.read([text]) for text in TEXTS]
    monkeypatch.setenv("OMP_NUM_THREADS", threads)
    places = random.Random(threads).choices(range(len(TEXTS)), k=150)
    together = encoder.read([TEXTS[place] for place in places])
    for field, found in enumerate(together[:-1]):
        assert np.array_equal(found, np.vstack([alone[place][field] for place in places]))


def test_the_opposite_claim_has_the_same_subject_and_not_the_same_point():
    points, subjects, *_ = encoder.read(TEXTS[:4])
    assert np.argsort(-(points @ points[0]))[:2].tolist() == [0, 1]
    assert (subjects @ subjects[0]).argmin() == 3


def test_kinds():
    texts = [TEXTS[0], TEXTS[4], TEXTS[2], "How do I change my address?", "Price"]
    kinds = [encoder.KINDS[kind] for kind in encoder.read(texts).kinds.argmax(axis=1)]
    assert kinds == ["problem", "request", "praise", "question", "neutral"]


def test_filler_is_not_specific():
    texts = [TEXTS[0], TEXTS[3], "Please fix this.", "Best app ever", "I have used it for three years."]
    assert (encoder.read(texts).qualities[:, encoder.SPECIFIC] > 0.5).tolist() == [True, True, False, False, False]


def test_a_question_finds_its_passage():
    passages = ["Staff may take 25 days of leave a year.", "Backups are encrypted with your password.", TEXTS[3]]
    questions = ["How much holiday do I get?", "Can someone else read my saved data?"]
    assert (encoder.embed(questions) @ encoder.embed(passages).T).argmax(axis=1).tolist() == [0, 1]


def test_a_terse_claim_is_not_taken_for_the_name_of_a_subject():
    texts = ["Delivery", "Working hours", "The courier was late", "Very long hours", "So easy to use"]
    kinds = [encoder.KINDS[kind] for kind in encoder.read(texts).kinds.argmax(axis=1)]
    assert kinds == ["neutral", "neutral", "problem", "problem", "praise"]
