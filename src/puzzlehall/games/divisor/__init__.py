"""LuckyDivisor in the browser."""
