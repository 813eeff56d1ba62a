"""Cutting plain text, Markdown and HTML into the pieces of a page, and reading its tables."""
