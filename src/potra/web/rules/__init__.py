"""Each game's rules as Potra referees them, for anyone to read."""
