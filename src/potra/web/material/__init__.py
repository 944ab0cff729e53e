"""The shelf of pages and pictures."""
