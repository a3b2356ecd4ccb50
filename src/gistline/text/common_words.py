"""What the lexicon would learn of a language's common words, saved, since that is ten times quicker to read.

`training/common_words.py` makes the files. They change no result.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import Stemmer

from gistline.support.arrays import Ints

_FOLDER = Path(__file__).with_name("common")


class CommonWords(NamedTuple):
    """The first three arrays have an entry for each word, the commonest last."""

    hashes: Ints
    stem_places: Ints
    """Into `stems`."""
    shape_places: Ints
    """Into `shapes`."""
    shapes: Ints
    """Each distinct row of flags and tally."""
    stems: list[str]
    listed: dict[str, int]
    """What the word lists held at the time."""


def read(language: str) -> CommonWords | None:
    """A language's file, unless another version of the stemmer made it: its stems might differ."""
    path = _FOLDER / f"{language}.npz"
    if not path.exists():
        return None
    with np.load(path) as saved:
        version, stems, listed = (part.split("\n") for part in saved["text"].tobytes().decode().split("\n\n"))
        if version != [Stemmer.version()]:
            return None
        arrays = saved["hashes"], saved["stem_places"], saved["shape_places"], saved["shapes"]
        return CommonWords(*arrays, stems, dict(zip(listed, saved["listed"].tolist(), strict=True)))


def write(language: str, words: CommonWords) -> None:
    """Save a language's file."""
    text = "\n\n".join(map("\n".join, ([Stemmer.version()], words.stems, words.listed)))
    np.savez(
        _FOLDER / f"{language}.npz",
        hashes=words.hashes,
        stem_places=words.stem_places.astype(np.uint16),
        shape_places=words.shape_places.astype(np.uint8),
        shapes=words.shapes,
        listed=np.fromiter(words.listed.values(), np.int32),
        text=np.frombuffer(text.encode(), np.uint8),
    )
