"""Networks as exporters and caches lay them out. Each only looks its tokens up in a table."""

import json
import os

import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from gistline.meaning import onnx

TABLE = np.array([[0, 0], [2, 0], [0, 4]], np.float32)
FLOAT, INT32, INT64 = 1, 6, 7


def message(*fields):
    """A protocol buffer, from each field's number and its value: a small number, text or bytes."""
    written = b""
    for number, value in fields:
        if isinstance(value, int):
            written += bytes([number << 3, value])
        else:
            data = value.encode() if isinstance(value, str) else value
            written += bytes([number << 3 | 2, len(data) & 127 | 128, len(data) >> 7]) + data
    return written


def network(ids):
    def typed(name, kind):
        return message((1, name), (2, message((1, message((1, kind))))))

    table = message((1, 3), (1, 2), (2, FLOAT), (8, "table"), (13, message((1, "location"), (2, "weights"))), (14, 1))
    node = message((1, "table"), (1, "input_ids"), (2, "tokens"), (4, "Gather"))
    graph = message((1, node), (2, "net"), (5, table), (11, typed("input_ids", ids)), (12, typed("tokens", FLOAT)))
    return message((1, 8), (7, graph), (8, message((2, 13))))


def model_in(folder, ids=INT64):
    (folder / "1_Pooling").mkdir(parents=True)
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "cold": 1, "soup": 2}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "model.onnx").write_bytes(network(ids))
    (folder / "weights").write_bytes(TABLE.tobytes())
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode": "max"}))
    (folder / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": 8}))
    return folder


def vector(folder):
    return onnx.load(str(folder)).encode(["cold soup"])[0].tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ids", [INT32, INT64])
def test_inputs_have_the_networks_own_type(tmp_path, ids):
    assert vector(model_in(tmp_path, ids)) == [2, 4]


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("homes", [("blobs", "blobs"), ("blobs/a", "blobs/b")])
def test_weights_are_found_wherever_a_cache_links_them(tmp_path, homes):
    folder = model_in(tmp_path / "snapshot")
    for number, (name, home) in enumerate(zip(("model.onnx", "weights"), homes, strict=True)):
        (tmp_path / home).mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to((folder / name).rename(tmp_path / home / str(number)))
    assert vector(folder) == [2, 4]


def test_what_is_guessed_is_said(tmp_path):
    folder = model_in(tmp_path)
    (folder / "1_Pooling/config.json").unlink()
    (folder / "sentence_bert_config.json").unlink()
    with pytest.warns(UserWarning, match=r"pools by the mean \(state pooling_mode .* reads 512 tokens"):
        assert vector(folder) == [1, 2]
