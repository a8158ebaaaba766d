"""Equation: find a whole hidden equation, with its =, in six tries."""
