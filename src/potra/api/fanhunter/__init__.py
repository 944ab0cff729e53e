"""Fanhunter's routes."""
