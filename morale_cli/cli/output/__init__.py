"""Showing results: as Rich tables for people, as Markdown, or as rows of data."""
