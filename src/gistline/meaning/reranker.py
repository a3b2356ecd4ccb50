"""The built-in cross-encoder, which reads a question and a passage together. It reads English.

`python -m training.reranker` exports it. As with the encoder, a pair's score depends on that pair alone.
"""

from collections.abc import Sequence
from pathlib import Path

from gistline.meaning import encoder
from gistline.support.arrays import Floats

PATH = Path(__file__).with_name("reranking") / "reranker.onnx"
QUESTION_TOKENS = 64
"""What follows in a longer question is not read."""
PASSAGE_TOKENS = 128
"""The same for a passage. It bounds the time that one pair takes."""


def scores(question: str, passages: Sequence[str]) -> Floats:
    """The logit that each passage answers a question, from about -11 to 10."""
    (asked,) = encoder.tokenized([question], QUESTION_TOKENS)
    pairs = [asked + tokens[1:] for tokens in encoder.tokenized(passages, PASSAGE_TOKENS)]
    return encoder.outputs_of(PATH, pairs, ["logits"])[0][:, 0]
