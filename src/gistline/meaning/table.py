"""The built-in table: a vector and a frequency for the common stems of each covered language.

`training/vectors.py` writes its files. They are mapped into memory, so only the rows that are used are read.
"""

from functools import cache
from itertools import repeat
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gistline.support.arrays import Ints
from gistline.text.exact import lengths

Floats = NDArray[np.float32]

DIMENSIONS = 256
FOLDER = Path(__file__).with_name("data")
# The columns of a row of bytes.
IDF = 0
STRENGTH = 1
CODES = slice(2, None)
IDF_STEP = 1 / 32  # so that a byte holds an IDF of up to 8
STRENGTH_STEP = 1 / 64  # and a strength of up to 4
CENTROIDS = 256  # as many as a byte can pick from
MISSING = -1
WHOLE_WORD = "="
"""Marks the key of a word whose meaning is far from its stem's, such as "parking" beside "park"."""


def keys_of(stems: list[str], prefix: str) -> NDArray[np.uint32]:
    """The CRC-32 of each stem after a prefix, its language. About one absent word in 7,000 has some row's key."""
    return np.fromiter(map(crc32, map(str.encode, stems), repeat(crc32(prefix.encode()))), np.uint32, len(stems))


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1, in place. A row of zeros stays as it is."""
    sizes = lengths(vectors)
    vectors /= np.where(sizes > 0, sizes, 1)[:, None]
    return vectors


class Table:
    """Rows in the order of their keys.

    Vectors are product-quantized (Jégou, Douze and Schmid, 2011): each byte of a row picks a centroid, which
    supplies a few of the dimensions.
    """

    def __init__(self, folder: Path) -> None:
        self._keys = np.asarray(np.load(folder / "keys.npy", mmap_mode="r"))
        self._rows = np.asarray(np.load(folder / "rows.npy", mmap_mode="r"))
        centroids = np.load(folder / "centroids.npy")
        self._offsets = np.arange(len(centroids)) * CENTROIDS
        # A whole centroid as one item, which NumPy moves several times faster.
        self._centroids = centroids.view(f"V{centroids[0, 0].nbytes}").ravel()
        self.languages = (folder / "languages.txt").read_text("utf-8").split()
        self.simplified = str.maketrans(*(folder / "simplified.txt").read_text("utf-8").split())
        """From traditional Chinese characters to the simplified ones that the table lists."""

    def find(self, stems: list[str], language: str) -> Ints:
        """Each stem's row, or MISSING."""
        if language == "zh":
            stems = [stem.translate(self.simplified) for stem in stems]
        return self._search(stems, language)

    def find_words(self, words: list[str], stems: list[str], language: str) -> Ints:
        """Each normalized word's own row, or else its stem's, or else MISSING."""
        own = self._search(words, language, WHOLE_WORD)
        return np.where(own == MISSING, self.find(stems, language), own)

    def _search(self, texts: list[str], language: str, mark: str = "") -> Ints:
        if language not in self.languages:
            return np.full(len(texts), MISSING)
        keys = keys_of(texts, language + mark)
        rows = self._keys.searchsorted(keys)
        return np.where(self._keys.take(rows, mode="clip") == keys, rows, MISSING)

    def vectors(self, rows: Ints) -> Floats:
        """The unit vector of each row."""
        picked = self._centroids.take(self._rows.take(rows, axis=0)[:, CODES] + self._offsets)
        return unit_rows(picked.view(np.float32).reshape(len(rows), DIMENSIONS))

    def idf(self, rows: Ints, missing: float) -> Floats:
        """For each row, -log10 of its stem's share of the words in ordinary text."""
        return np.where(rows == MISSING, missing, self._rows[rows, IDF] * IDF_STEP).astype(np.float32)

    def strengths(self, rows: Ints, missing: float) -> Floats:
        """How much each row counts in the vector of a text. A typical content word has 1."""
        return np.where(rows == MISSING, missing, self._rows[rows, STRENGTH] * STRENGTH_STEP).astype(np.float32)


@cache
def built_in() -> Table:
    """The table that ships with Gistline."""
    return Table(FOLDER)
