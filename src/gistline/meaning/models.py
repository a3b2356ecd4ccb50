"""Sentence models that the user names or brings."""

import os
from collections.abc import Sequence

import numpy as np

from gistline.errors import OptionError
from gistline.meaning.table import Floats, unit_rows
from gistline.options import Encoder
from gistline.support.progress import showing

_TEXTS_PER_CALL = 256
"""Enough to keep a GPU busy, and few enough for the progress bar to move."""


Model = str | os.PathLike[str] | Encoder


def encoder_for(model: Model) -> Encoder:
    """The encoder that a hub name or a folder stands for, or the caller's own."""
    if isinstance(model, str | os.PathLike):
        from gistline.meaning import onnx

        return onnx.load(os.fspath(model))
    return model


class Encodings:
    """An encoder's unit vectors. Each distinct text is encoded once."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._vectors: dict[str, Floats] = {}

    def of(self, texts: Sequence[str]) -> Floats:
        """A row for each text, which is zero for a blank one."""
        if not self._vectors and not any(map(str.strip, texts)):
            self._learn(["text"])  # Only the model knows how wide its rows are.
        new = sorted((text for text in dict.fromkeys(texts) if text.strip() and text not in self._vectors), key=len)
        with showing("Encoding", len(new)) as progress:
            for start in range(0, len(new), _TEXTS_PER_CALL):
                progress.update(start)
                self._learn(new[start : start + _TEXTS_PER_CALL])
        blank = np.zeros_like(next(iter(self._vectors.values())))
        return np.array([self._vectors.get(text, blank) for text in texts], np.float32).reshape(-1, len(blank))

    def _learn(self, texts: list[str]) -> None:
        encoded = self.encoder.encode(texts)
        problem = f"The model's encode(texts) must give one row of finite numbers for each of {len(texts)} texts"
        try:
            vectors = np.asarray(encoded, np.float32).copy()
        except (TypeError, ValueError) as error:
            raise OptionError(f"{problem}: {error}") from error
        if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size or not np.isfinite(vectors).all():
            raise OptionError(f"{problem}, but gave an array of shape {vectors.shape}.")
        if self._vectors and vectors.shape[1] != len(next(iter(self._vectors.values()))):
            raise OptionError(f"{problem}, but the length of its rows changed between calls.")
        self._vectors.update(zip(texts, unit_rows(vectors), strict=True))
