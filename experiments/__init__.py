"""Measurements on public data, which write their own tables and plots into the docs."""
