"""The Squigbificator, and the playground for its library."""
