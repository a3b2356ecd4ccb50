import numpy as np
import pytest

from gistline import Collection, Document
from gistline.errors import OptionError
from gistline.index.vectors import Vectors
from gistline.meaning import models
from gistline.text.corpus import Corpus

CORPUS = Corpus([Document("Aaa went\nhome. Bbbb left."), Document("Bbbb left.")])


class Letters:
    """Counts "a" and "b", and remembers what it was given."""

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        return [[text.lower().count("a"), text.lower().count("b")] for text in texts]


class Giving:
    def __init__(self, output):
        self.output = output

    def encode(self, texts):
        return self.output


def test_units_and_texts_come_from_the_encoder():
    encoder = Letters()
    vectors = Vectors(CORPUS, encoder)
    np.testing.assert_allclose(vectors.units(np.array([2, 2, 0]), 3), [[0, 1], [0, 0], [0.6, 0.8]])
    np.testing.assert_allclose(vectors.texts(["a", " "]), [[1, 0], [0, 0]])
    assert encoder.seen == ["Bbbb left.", "Aaa went home. Bbbb left.", "a"]


def test_each_text_is_encoded_once():
    encoder = Letters()
    vectors = Vectors(CORPUS, encoder)
    vectors.units(np.array([-1, 0, 1]), 2)
    vectors.texts(["Bbbb left."])
    assert encoder.seen == ["Bbbb left."]


def test_terms_stay_with_the_table():
    encoder, of = Letters(), np.arange(3)
    named, plain = Vectors(CORPUS, encoder), Vectors(CORPUS)
    np.testing.assert_array_equal(named.terms, plain.terms)
    np.testing.assert_array_equal(named.table_units(of, 3), plain.units(of, 3))
    assert encoder.seen == []


def test_no_texts_give_no_rows_of_the_models_width():
    assert Vectors(CORPUS, Letters()).texts([]).shape == (0, 2)


def test_progress_is_reported(monkeypatch):
    reported = []
    monkeypatch.setattr(
        "gistline.support.progress.Progress.update", lambda self, done: reported.append((done, self.total))
    )
    models.Encodings(Letters()).of([f"a{n}" for n in range(600)])
    assert reported == [(0, 600), (256, 600), (512, 600)]


@pytest.mark.parametrize("output", [None, "text", [1, 2], [[1, 2]], [[1], [1, 2]], [[], []], [[1], [np.nan]]])
def test_an_encoder_that_gives_something_else_is_refused(output):
    with pytest.raises(OptionError, match="one row of finite numbers for each of 2 texts"):
        Vectors(CORPUS, Giving(output)).texts(["one", "two"])


def test_an_object_without_encode_is_refused():
    with pytest.raises(OptionError, match=r"cannot be 3.*an object with encode\(texts\)"):
        Collection("One.", model=3)
