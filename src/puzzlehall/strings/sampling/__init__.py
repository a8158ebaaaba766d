"""Draws random strings, by walking a graph with `steps`. `drawing` chooses among the ways."""
