"""The table's rows as files: what backups and a game's archive are made of."""
