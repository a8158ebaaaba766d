"""What the hall stores (players, plays and boards), and the operations on it."""
