"""Classes: the pages of teachers, and of their pupils."""
