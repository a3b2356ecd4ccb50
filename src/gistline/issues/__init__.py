"""The two stages of a briefing: converge from documents to issues, then diverge from issues to sentences."""
