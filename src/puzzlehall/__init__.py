"""A self-hosted hall of maths and code puzzles."""

__version__ = "0.2.0"
__all__ = ["__version__"]
