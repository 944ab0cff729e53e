"""Sistema Gominolas at the table."""
