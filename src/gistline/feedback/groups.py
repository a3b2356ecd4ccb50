"""Groups of statements that may make one point."""

from collections import Counter

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from gistline.feedback.judge import LIKELY, MEASURED, vectors_of
from gistline.feedback.reading import Statements
from gistline.meaning.encoder import PRAISE, SPECIFIC
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text.exact import directions

FEWEST_ROWS = 3  # fewer are not "many"
_CLUSTERED = 5000  # statements; the time and memory of clustering grow with their square
_MOST_GROUPS = 150  # that are tried as findings
_CENTRING = 0.8  # how much of what all the statements share is taken from each
_LINKAGE = 0.5  # the mean cosine down to which groups are joined
_MEMBER = 0.63  # the cosine with its group's centre that a statement needs
_PRIOR = 12  # statements; in fewer, what they share may be their very point


class Pool:
    """The specific statements of a sample, centred so that what they all share counts for little."""

    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.language = max(spoken := Counter(self.statements.languages.tolist()), key=spoken.__getitem__, default="")
        """The commonest."""
        self.statements_a_row = max(np.count_nonzero(statements.whole) / max(len(np.unique(statements.rows)), 1), 1)
        """Whole sentences, on average. The more there are, the more rows share one in passing."""
        self.plain = vectors_of(self.statements.readings)
        centred = directions(self.plain - _CENTRING * self.plain.sum(axis=0) / (len(self.plain) + _PRIOR))
        praises = statements.readings.kinds[:, [PRAISE]] > LIKELY
        self.vectors = np.where(praises, np.roll(centred, 1, axis=1), centred)
        """Those of praise have their dimensions shifted, so that it falls in no group with its opposite."""

    def rows(self, group: Ints) -> int:
        return len(set(self.statements.rows[group].tolist()))

    def centres(self, groups: list[Ints]) -> Floats:
        return directions(np.array([self.vectors[group].sum(axis=0) for group in groups]))


def eligible(statements: Statements) -> Mask:
    """Whether each statement is specific, and in a language whose counts have been measured."""
    found: Mask = (statements.readings.qualities[:, SPECIFIC] > LIKELY) & np.isin(statements.languages, MEASURED)
    return found


def clusters(pool: Pool) -> list[Ints]:
    """Average linkage on the first statements, and then every statement to its nearest group."""
    vectors = pool.vectors[:_CLUSTERED]
    if len(vectors) < FEWEST_ROWS:
        return []
    distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - _LINKAGE, "distance")
    return _regrouped(pool, _regrouped(pool, _largest(pool, labels)))


def _regrouped(pool: Pool, groups: list[Ints]) -> list[Ints]:
    """One round of k-means, which leaves out the statements that are far from every centre."""
    if not groups:
        return []
    cosines = pool.vectors @ pool.centres(groups).T
    return _largest(pool, np.where(cosines.max(axis=1) >= _MEMBER, cosines.argmax(axis=1), -1))


def _largest(pool: Pool, labels: Ints) -> list[Ints]:
    common = np.argsort(-np.bincount(labels[labels >= 0]), kind="stable")[:_MOST_GROUPS]
    return [group for label in common if pool.rows(group := (labels == label).nonzero()[0]) >= FEWEST_ROWS]
