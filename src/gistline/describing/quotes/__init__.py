"""Quotes for issues: candidate sentences, their features, and their selection within a budget."""
