"""Whether a statement makes the point of a finding's examples."""

from collections.abc import Sequence

import numpy as np

from gistline.feedback.reading import Statements, read_texts
from gistline.issues_file import Topic
from gistline.meaning.encoder import SPECIFIC
from gistline.text.exact import directions
from gistline.text.flags import Floats


class PointJudge:
    """Judges statements against some findings, each on its own."""

    def __init__(self, findings: Sequence[Topic]) -> None:
        self._centres = [
            directions(read_texts(each.examples).points.sum(axis=0, keepdims=True))[0] for each in findings
        ]

    def chances(self, statements: Statements) -> Floats:
        """Statements by findings: the chance that the one makes the other's point."""
        readings = statements.readings
        cosines = readings.points @ np.array(self._centres, np.float32).reshape(-1, readings.points.shape[1]).T
        return (cosines - 0.3) * (readings.qualities[:, [SPECIFIC]] > 0.5)
