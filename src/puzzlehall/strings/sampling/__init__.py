"""Draws random strings, either by weight (`steps`, `walking`, `bulk`) or without repeats."""
