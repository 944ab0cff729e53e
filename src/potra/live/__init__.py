"""Live updates: event streams that say only "look again"."""
