import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from gistline import Document
from gistline.errors import OptionError
from gistline.index.vectors import Vectors
from gistline.meaning import onnx
from gistline.text.corpus import Corpus

NAME = "Xenova/all-MiniLM-L6-v2"
CORPUS = Corpus([Document("My suitcase never arrived. The soup was cold. We left three hours behind schedule.")])


@pytest.fixture(scope="module")
def snapshot():
    try:
        onnx.load(NAME)
    except OptionError as error:
        if os.environ.get("GISTLINE_NO_SKIPS") == "1" or "cannot be used" in str(error):
            raise
        pytest.skip(str(error))
    from huggingface_hub import try_to_load_from_cache

    return Path(try_to_load_from_cache(NAME, "tokenizer.json")).parent


@pytest.fixture
def folder(snapshot, tmp_path):
    """A copy of the model that a test may change."""
    copy = shutil.copytree(snapshot, tmp_path / "model")
    write(copy / "sentence_bert_config.json", {"max_seq_length": 256})
    write(copy / "1_Pooling/config.json", {"pooling_mode": "mean"})
    return copy


def write(path, settings):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(settings))


def encode(model, *texts):
    return Vectors(CORPUS, model).texts(texts)


def test_a_hub_model_matches_names_to_sentences(snapshot):
    vectors = Vectors(CORPUS, NAME)
    similarities = vectors.texts(["Delay", "Lost luggage", "Food"]) @ vectors.units(np.arange(3), 3).T
    assert similarities.argmax(axis=1).tolist() == [2, 0, 1]


def test_the_vectors_are_those_of_sentence_transformers(snapshot):
    # The start of what sentence-transformers gives with the original model.
    expected = [0.0288, 0.072, -0.0014, 0.0698]
    assert encode(NAME, "My suitcase never arrived.")[0, :4] == pytest.approx(expected, abs=1e-4)


def test_an_export_takes_the_settings_of_its_original(snapshot):
    assert onnx.load(NAME).guesses == []
    start = "soup " * 254
    np.testing.assert_allclose(encode(NAME, f"{start} and a lost suitcase"), encode(NAME, start), atol=1e-5)


def test_a_folder_gives_the_same_and_a_batch_changes_nothing(folder):
    texts = ["Cold soup", "A much longer text about a suitcase. " * 200, "Hot tea", "Half a pair \ud83d"]
    np.testing.assert_allclose(encode(folder, *texts), [encode(NAME, text)[0] for text in texts], atol=1e-5)


def test_the_models_maximum_length_is_honoured(folder):
    write(folder / "sentence_bert_config.json", {"max_seq_length": 4})
    np.testing.assert_allclose(encode(folder, "cold soup and warm beer"), encode(NAME, "cold soup"), atol=1e-5)


@pytest.mark.parametrize("settings", [{"pooling_mode": "cls"}, {"pooling_mode_cls_token": True}])
def test_the_models_pooling_is_honoured(folder, settings):
    import onnxruntime

    write(folder / "1_Pooling/config.json", settings | {"pooling_mode_mean_tokens": False})
    ids = np.array([[101, 7592, 102]])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    first = onnxruntime.InferenceSession(folder / "onnx/model.onnx").run(None, inputs)[0][0, 0]
    np.testing.assert_allclose(encode(folder, "hello")[0], first / np.linalg.norm(first), atol=1e-5)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("onnx/model.onnx", "not a network", "cannot be used"),
        ("tokenizer.json", {}, "cannot be used"),
        ("1_Pooling/config.json", {"pooling_mode_weightedmean_tokens": True}, "its pooling is weightedmean"),
        ("modules.json", [{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}], "dense layer"),
    ],
)
def test_a_model_that_cannot_be_run_faithfully_is_refused(folder, name, content, cause):
    write(folder / name, content)
    with pytest.raises(OptionError, match=cause):
        encode(folder, "text")


def test_a_folder_without_a_model_says_what_it_lacks(snapshot, tmp_path):
    with pytest.raises(OptionError, match=r"needs tokenizer\.json and onnx/model\.onnx"):
        encode(tmp_path, "text")


def test_a_model_that_cannot_be_had_says_so(snapshot, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(OptionError, match="'nobody/nothing' is no folder here, and could not be had from the hub"):
        encode("nobody/nothing", "text")


def test_a_missing_folder_is_not_sought_on_the_hub(tmp_path):
    with pytest.raises(OptionError, match="There is no folder"):
        encode(str(tmp_path / "none"), "text")


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(onnx, "find_spec", lambda name: None)
    with pytest.raises(OptionError, match=r"needs the onnx extra.*pip install"):
        encode("some/model", "text")
