"""One builder for each game."""
