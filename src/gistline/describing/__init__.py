"""The describing stage: the labels, quotes and figures of a grouping's issues, whatever their kind."""
