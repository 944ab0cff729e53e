"""Sistema Gominolas's routes."""
