"""Links between the stems of different languages, from the FreeDict editions of WikDict's dictionaries."""

import gzip
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from training.teachers import Stem

CODES = {"eng": "en", "deu": "de", "fra": "fr", "spa": "es", "por": "pt", "ita": "it", "nld": "nl", "rus": "ru"}
CODES |= {"jpn": "ja", "pol": "pl", "swe": "sv"}
FREQUENCY_DECAY = 0.5
"""What a link keeps of its weight for a tenfold difference in frequency, which is a sign of a side sense."""
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def links(folder: Path, stems: dict[str, list[Stem]]) -> sparse.csr_array:
    """How surely each two stems translate each other. Stems are numbered through all the languages in turn."""
    numbered = [(code, stem) for code, own in stems.items() for stem in own]
    # A rare form says little about its stem.
    rows = defaultdict(list)
    for number, (code, stem) in enumerate(numbered):
        for word, frequency in stem.forms:
            rows[code, word].append((number, (frequency / stem.forms[0][1]) ** 0.5))
    found = [
        (one, other, one_share * other_share / sense)
        for headword, translation, sense in _pairs(folder)
        for one, one_share in rows.get(headword, ())
        for other, other_share in rows.get(translation, ())
    ]
    ones, others, weights = map(np.array, zip(*found, strict=True))
    idf = -np.log10([stem.frequency for _, stem in numbered])
    weights *= FREQUENCY_DECAY ** np.abs(idf[ones] - idf[others])
    matrix = sparse.csr_array((weights.astype(np.float32), (ones, others)), (len(numbered), len(numbered)))
    return (matrix + matrix.T).minimum(1)


def words(folder: Path, language: str) -> set[str]:
    """The words of a language that the dictionaries translate."""
    return {word for *pair, _ in _pairs(folder) for code, word in pair if code == language}


@cache
def _pairs(folder: Path) -> list[tuple[tuple[str, str], tuple[str, str], int]]:
    """Every headword and translation, each after its language, with the number of the sense."""
    pairs = []
    for path in sorted(folder.glob("freedict-*.dict.dz")):
        source, target = (CODES.get(code, code) for code in path.name.split(".")[0].split("-")[1:])
        pairs += [((source, one), (target, other), sense) for one, other, sense in _translations(path)]
    return pairs


def _translations(path: Path) -> Iterator[tuple[str, str, int]]:
    """Each headword with each translation and the number of its sense. The other FreeDict sources have other terms."""
    text = gzip.decompress(path.read_bytes())
    if b"WikDict" not in text[:2000]:
        return
    for line in path.with_name(path.name.replace(".dict.dz", ".index")).read_text("utf-8").splitlines():
        start, length = (sum(_DIGITS.index(d) << 6 * n for n, d in enumerate(f[::-1])) for f in line.split("\t")[1:3])
        head, *lines = text[start : start + length].decode().replace("\u0301", "").casefold().splitlines()
        senses = lines[:1] + [line for line in lines[1:] if re.match(r"\d+\. ", line)]
        for number, sense in enumerate(senses, 1):
            for translation in re.sub(r"\d+\.", "", sense).split(","):
                yield re.split(" [/<]", head)[0], translation.strip(), number
