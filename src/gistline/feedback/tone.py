"""Whether a row praises a theme or complains of it."""

import numpy as np

from gistline.text.flags import Floats, Ints

_CONTEXT = 2.0  # the weight of the rest of the row where a statement has no tone at all
_CLEAR = 0.05  # nearer to 0 than this is neither praise nor complaint


def sides(statements: Floats, rows: Floats, ratings: Floats | None = None) -> Ints:
    """1 for praise, -1 for a complaint and 0 for neither, from the tones of some statements and of their rows.

    `ratings` run from -1 to 1, or are NaN. The clearer a statement, the less its row and its rating count.
    """
    around = rows if ratings is None else np.where(np.isnan(ratings), rows, (rows + ratings) / 2)
    tones = statements + _CONTEXT * (1 - np.abs(statements)) * around
    return np.where(np.abs(tones) > _CLEAR, np.sign(tones), 0).astype(np.int64)
