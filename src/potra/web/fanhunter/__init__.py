"""Fanhunter's pages."""
