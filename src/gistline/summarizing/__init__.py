"""Summaries: `summary.py` has the calls, and `methods/` the ways of choosing sentences."""
