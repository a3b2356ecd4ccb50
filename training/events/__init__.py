"""Fitting the judges of "the same event"."""
