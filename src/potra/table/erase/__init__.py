"""Erasing a person or a game for good, and saying first what will go."""
