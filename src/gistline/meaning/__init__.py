"""What words and texts mean, as vectors: from the built-in table, or from a sentence model that the user names."""
