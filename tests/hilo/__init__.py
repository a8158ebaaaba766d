"""The smallest game that the hall can hold: guess a number, and be told "higher" or "lower"."""
