"""The list of games, a game's page, its search, book and archive."""
