"""Briefings of articles and documents: the stages in order, and the memory of a scheduled job."""
