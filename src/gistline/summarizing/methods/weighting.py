"""The 16 term weightings of Gong & Liu (2001, section 4.3), each named by three letters.

The local weight is the count (n), binary (b), augmented (a) or logarithmic (l). The global weight is none (n) or
the inverse sentence frequency (t). A sentence's vector is left as it is (n) or scaled to length 1 (c).
"""

import numpy as np

from gistline.options import Options
from gistline.summarizing.methods.matrix import Matrix
from gistline.support.arrays import Floats, Ints

DEFAULT = "bnn"


def scheme_of(options: Options) -> str:
    """The chosen weighting, in lower case."""
    return (options.get("weighting") or DEFAULT).lower()


def local_weights(letter: str, counts: Ints, most: Ints | int) -> Floats:
    """L(i) for counts in passages whose commonest term occurs `most` times. An absent term weighs 0."""
    if letter == "n":
        return counts.astype(np.float64)
    if letter == "b":
        return counts.astype(np.bool_).astype(np.float64)
    weights: Floats = np.log1p(counts) if letter == "l" else (counts > 0) * (0.5 + 0.5 * counts / most)
    return weights


def inverse_frequencies(matrix: Matrix) -> Floats:
    """G(i) = log(N / n(i)) for each term."""
    weights: Floats = np.log(np.count_nonzero(matrix.indexed) / np.maximum(matrix.spreads, 1))
    return weights


def weigh(matrix: Matrix, scheme: str) -> Floats:
    """The weight of each entry of the matrix."""
    most: Ints | int = 1
    if scheme[0] == "a":
        highest = np.zeros(matrix.sentence_count, np.int64)
        np.maximum.at(highest, matrix.sentences, matrix.counts)
        most = highest[matrix.sentences]
    # Every entry's term is present, so binary weights need no counting.
    weights = np.ones(len(matrix.terms)) if scheme[0] == "b" else local_weights(scheme[0], matrix.counts, most)
    if scheme[1] == "t":
        weights *= inverse_frequencies(matrix)[matrix.terms]
    return normalized(matrix, weights) if scheme[2] == "c" else weights


def normalized(matrix: Matrix, weights: Floats) -> Floats:
    """Entry weights scaled so that each sentence's vector has length 1, unless it is all zeros."""
    lengths = np.sqrt(matrix.by_sentence(weights * weights))
    scaled: Floats = weights / np.where(lengths > 0, lengths, 1)[matrix.sentences]
    return scaled
