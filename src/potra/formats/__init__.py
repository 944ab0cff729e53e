"""Sheets in, forum text out."""
