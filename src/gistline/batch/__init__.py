"""One summary for each row or file, or one briefing for each group, on one machine or many."""

from gistline.batch.folder import Tally
from gistline.batch.running import run

__all__ = ["Tally", "run"]
