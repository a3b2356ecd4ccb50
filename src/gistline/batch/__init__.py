"""A summary or the themes of each row, or a briefing of each group, on one machine or many."""

from gistline.batch.counting import Total, Totals, totals
from gistline.batch.folder import Tally
from gistline.batch.running import run

__all__ = ["Tally", "Total", "Totals", "run", "totals"]
