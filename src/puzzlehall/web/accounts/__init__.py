"""Signing up, in and out, and what a player may do with their own data."""
