"""Algeble Junior in the browser. It is played on Algeble's own pages."""
