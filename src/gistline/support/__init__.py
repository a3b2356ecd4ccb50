"""Plumbing that knows nothing of text: arrays, safe files, the cache, progress and optional extras."""
