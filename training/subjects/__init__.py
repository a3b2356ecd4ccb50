"""The judge of whether an article is about a watched subject."""
