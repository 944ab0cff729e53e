"""The host's page: all that running Potra on one machine needs, with no terminal."""
