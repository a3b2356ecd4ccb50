"""Whether a row praises a theme or complains of it."""

import numpy as np

from gistline.feedback.reading import Statements
from gistline.support.arrays import Floats, Ints

_CONTEXT = 6.0  # the weight of the rest of the row where a statement has no tone at all
_CLEAR = 0.05  # nearer to 0 than this is neither praise nor complaint


def of_rows(statements: Statements, count: int) -> Floats:
    """The mean tone of each row's sentences, which are read more surely than their clauses."""
    # A sentence's clauses follow it, and stand alone only where it was too long to read.
    ends = statements.rows << 32 | statements.ends
    outer = ends > np.maximum.accumulate(np.append(-1, ends))[:-1]
    rows, tones = statements.rows[outer], statements.readings.tones[outer]
    means: Floats = np.bincount(rows, tones, count) / np.bincount(rows, None, count).clip(1)
    return means


def sides(statements: Floats, rows: Floats, ratings: Floats | None = None) -> Ints:
    """1 for praise, -1 for a complaint and 0 for neither, from the tones of some statements and of their rows.

    `ratings` run from -1 to 1, or are NaN. The clearer a statement, the less its row and its rating count.
    """
    around = rows if ratings is None else np.where(np.isnan(ratings), rows, (rows + ratings) / 2)
    tones = statements + _CONTEXT * (1 - np.abs(statements)) * around
    return np.where(np.abs(tones) > _CLEAR, np.sign(tones), 0).astype(np.int64)
