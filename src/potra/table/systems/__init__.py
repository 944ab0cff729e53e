"""What the shared code knows of each game system."""
