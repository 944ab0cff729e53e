"""Reading a game as one viewer may see it."""
