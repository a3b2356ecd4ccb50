"""Precision, recall and F."""

from typing import NamedTuple


class Score(NamedTuple):
    """Each from 0 to 1."""

    precision: float
    recall: float
    f: float

    @classmethod
    def of(cls, hits: int, found: int, wanted: int) -> "Score":
        """The score when `hits` of the things found are among those wanted."""
        if not hits:
            return cls(0.0, 0.0, 0.0)
        precision, recall = hits / found, hits / wanted
        return cls(precision, recall, 2 * precision * recall / (precision + recall))
