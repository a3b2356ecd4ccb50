"""A package, so that its tests share one run of each browser."""
