"""News: stories, what is new since the last reading, and timelines."""
