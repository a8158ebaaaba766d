"""Factorise, in which the player finds the primes: among falling cubes, or in the calm form."""
