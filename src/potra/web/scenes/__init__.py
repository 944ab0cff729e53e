"""Scenes, and writing in them."""
