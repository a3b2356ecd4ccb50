"""The built-in sentence encoder, which `python -m training.encoder` fits. It reads English.

A text's outputs depend on that text alone: texts are run in batches of one length, so nothing is padded, and the
network's 8-bit scales are fixed. Each batch runs on one thread, so the number of threads changes nothing either.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.support.arrays import Floats
from gistline.text.exact import directions

FOLDER = Path(__file__).with_name("network")
KINDS = ("problem", "request", "praise", "question", "neutral", "mixed")
PROBLEM, REQUEST, PRAISE, QUESTION, NEUTRAL, MIXED = range(len(KINDS))
QUALITIES = ("specific", "stands alone", "well put")
"""Each takes in those before it."""
SPECIFIC, STANDS_ALONE, WELL_PUT = range(len(QUALITIES))
STATEMENT_TOKENS = 64  # that are read; a longer sentence is read by its clauses too
PASSAGE_TOKENS = 256  # as many as the base model was trained on
_BATCH_TOKENS = 512  # so that a batch's activations stay in the processor's cache
_LETTERS_A_TOKEN = 20  # more than any text has, so that a huge one can be cut before it is tokenized


class Readings(NamedTuple):
    """A row for each statement. Vectors have length 1 and lie on the grid of `exact`."""

    points: Floats
    """Near for statements that make the same point."""
    subjects: Floats
    """Near for statements on the same subject, and for that subject's name."""
    kinds: Floats
    """The chance of each of KINDS."""
    qualities: Floats
    """The chance of each of QUALITIES."""
    texts: NDArray[np.object_]
    """What was read."""

    def at(self, places: Any) -> "Readings":
        return Readings(*(each[places] for each in self))

    @property
    def tones(self) -> Floats:
        """From -1 for a complaint or a wish to 1 for praise."""
        return self.kinds[:, PRAISE] - self.kinds[:, PROBLEM] - self.kinds[:, REQUEST]


def read(statements: Sequence[str]) -> Readings:
    """What the encoder makes of some statements of feedback."""
    points, subjects, kinds, qualities = _run(statements, Readings._fields[:-1], STATEMENT_TOKENS)
    return Readings(directions(points), directions(subjects), kinds, qualities, np.array(statements, object))


def embed(passages: Sequence[str]) -> Floats:
    """A unit vector for each question or passage, for retrieval."""
    return directions(_run(passages, ["passages"], PASSAGE_TOKENS)[0])


def _run(texts: Sequence[str], outputs: Sequence[str], longest: int) -> list[Floats]:
    return outputs_of(FOLDER / "encoder.onnx", tokenized(texts, longest), outputs)


def tokenized(texts: Sequence[str], longest: int) -> list[list[int]]:
    """Each text's tokens, between the marks of its start and end."""
    # A lone surrogate, as a cut emoji leaves, cannot be passed to the tokenizer.
    cut = [text[: longest * _LETTERS_A_TOKEN].encode(errors="ignore").decode() for text in texts]
    tokens = [each.ids for each in _tokenizer().encode_batch_fast(cut)]
    for own in tokens:
        del own[longest - 1 : -1]
    return tokens


def outputs_of(network: Path, tokens: Sequence[list[int]], outputs: Sequence[str]) -> list[Floats]:
    """Some outputs of a network, with a row for each list of tokens."""
    session, by_length = _session(network), defaultdict(list)
    for place, own in enumerate(tokens):
        by_length[len(own)].append(place)
    batches = [
        places[first : first + step]
        for length, places in by_length.items()
        for step in [max(_BATCH_TOKENS // length, 1)]
        for first in range(0, len(places), step)
    ]
    widths = {each.name: each.shape[1] for each in session.get_outputs()}
    found = [np.zeros((len(tokens), widths[name]), np.float32) for name in outputs]

    def run(places: list[int]) -> None:
        batch = np.array([tokens[place] for place in places], np.int64)
        for whole, part in zip(found, session.run(list(outputs), {"tokens": batch}), strict=True):
            whole[places] = part

    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(run, batches))
    return list(found)


def cores() -> int:
    """How many threads may encode. OMP_NUM_THREADS lowers it, as it does for NumPy."""
    from loky import cpu_count

    stated = os.environ.get("OMP_NUM_THREADS", "")
    return int(stated) if stated.isdecimal() and int(stated) else cpu_count()


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(FOLDER / "tokenizer.json"))


@cache
def _session(network: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The fused kernel takes several times as long as the two that it replaces.
    return onnxruntime.InferenceSession(
        network, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
