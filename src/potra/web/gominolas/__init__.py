"""Sistema Gominolas's pages."""
