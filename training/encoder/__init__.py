"""Fitting the sentence encoder."""
