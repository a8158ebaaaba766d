"""Algeble in the browser."""
