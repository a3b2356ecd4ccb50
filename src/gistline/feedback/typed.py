"""The user's own themes: names and taught examples, under which statements are sorted by meaning."""

from collections.abc import Sequence

import numpy as np

from gistline.feedback.reading import Statements, read_texts
from gistline.issues_file import Topic
from gistline.text.flags import Floats


def typed_themes(names: Sequence[str]) -> list[Topic]:
    """A theme for each name, in order."""
    return [Topic(name, (), names=(name,)) for name in dict.fromkeys(names)]


class ThemeJudge:
    """Judges statements against the names and examples of some themes, each on its own."""

    def __init__(self, themes: Sequence[Topic]) -> None:
        self._subjects = [read_texts([*each.names, *each.examples]).subjects for each in themes]

    def chances(self, statements: Statements) -> Floats:
        """Statements by themes: the chance that the one belongs under the other."""
        found = np.zeros((len(statements.rows), len(self._subjects)), np.float32)
        for place, subjects in enumerate(self._subjects):
            found[:, place] = (statements.readings.subjects @ subjects.T).max(axis=1, initial=0) - 0.1
        return found
