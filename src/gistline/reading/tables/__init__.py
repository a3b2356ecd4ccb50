"""Rows to documents, whatever format they were stored in."""
