"""PageRank over sentences, from a graph that is never written out."""

from collections.abc import Callable

import numpy as np

from gistline.summarizing.methods.picking import levelled
from gistline.support.arrays import Floats

DAMPING = 0.85
"""PageRank's usual value."""
_TOLERANCE = 1e-5
"""The mean change in a score at which the iteration has converged."""
_MOST_STEPS = 200
"""The error shrinks by DAMPING at each step, so this is never reached unless rounding keeps it going."""


def pagerank(spread: Callable[[Floats], Floats], size: int) -> Floats:
    """The solution of s = (1 - d) + d · W · (s / degrees), where `spread` multiplies by the symmetric weights W."""
    degrees = spread(np.ones(size))
    # Taking away a sentence's link to itself can leave rounding error in place of 0.
    linked = degrees > 1e-9
    shares = np.divide(DAMPING, degrees, out=np.zeros(size), where=linked)
    # An undamped walk settles in proportion to the degrees, so starting there saves steps.
    scores: Floats = np.where(linked, degrees * (np.count_nonzero(linked) / (degrees.sum() or 1)), 1 - DAMPING)
    for _ in range(_MOST_STEPS):
        previous, scores = scores, 1 - DAMPING + spread(scores * shares)
        if np.abs(scores - previous).sum() < _TOLERANCE * size:
            break
    return levelled(scores)
