"""Fanhunter in a chat: checks, contests and fights."""
