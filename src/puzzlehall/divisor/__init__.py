"""LuckyDivisor: catch the prime factors. The page runs a twin of world, supervisor and rules."""
