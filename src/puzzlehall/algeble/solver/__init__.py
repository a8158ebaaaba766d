"""Counts exactly which secrets still fit a game's clues, and suggests what to type next.

`facts` turns the clues into constraints, `search` and `parts` count the secrets that meet them, and
`census` adds up those counts. `entries` makes and scores what a player might type.
"""
