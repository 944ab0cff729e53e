"""Fanhunter at the table."""
