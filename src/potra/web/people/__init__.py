"""Who sits at a game, and inviting them."""
