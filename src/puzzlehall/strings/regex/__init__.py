"""Compiles a regular expression to a graph.

`syntax` parses it into a `tree`, `threads` works out the ways to match that tree, and `lookarounds`
builds the graph from those. `compiling` runs these stages.
"""
