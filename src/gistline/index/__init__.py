"""The index stage: what a corpus holds, in the forms that grouping, describing and asking look things up in."""
