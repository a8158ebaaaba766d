"""What still fits a game's clues, exactly, and what to type next.

`facts` reads the clues, `search` and `parts` count the secrets that fit them, and `census` adds
those up. `entries` makes and scores what a player might type.
"""
