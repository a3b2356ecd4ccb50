"""Findings: groups of statements that make one point."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from gistline.feedback.reading import Statements
from gistline.issues_file import Topic
from gistline.meaning.encoder import KINDS, SPECIFIC, WELL_PUT
from gistline.text.exact import directions
from gistline.text.flags import Ints


class Finding(NamedTuple):
    code: Topic
    statements: Ints
    """The places of the sample's statements that make its point."""


def findings(statements: Statements) -> list[Finding]:
    """The points that several rows make, the commonest first."""
    places = (statements.readings.qualities[:, SPECIFIC] > 0.5).nonzero()[0][:5000]
    if len(places) < 3:
        return []
    vectors = statements.readings.points[places]
    labels = fcluster(linkage(squareform((1 - vectors @ vectors.T).clip(0), checks=False), "average"), 0.35, "distance")
    found = []
    for label in np.argsort(-np.bincount(labels), kind="stable")[:60]:
        own = places[labels == label]
        if len(set(statements.rows[own])) >= 3:
            readings = statements.readings.at(own)
            near = readings.points @ directions(readings.points.sum(axis=0, keepdims=True))[0]
            texts = statements.texts[own[np.argsort(-near - 0.2 * readings.qualities[:, WELL_PUT], kind="stable")[:12]]]
            kind = KINDS[readings.kinds[:, :4].sum(axis=0).argmax()]
            found.append(Finding(Topic(texts[0], (), kind=kind, examples=tuple(texts)), own))
    return found
