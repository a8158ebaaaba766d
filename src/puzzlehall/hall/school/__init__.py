"""Classes, assignments and their results."""
