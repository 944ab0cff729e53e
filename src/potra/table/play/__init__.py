"""The commands that both game systems share."""
