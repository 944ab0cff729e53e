"""Signing in, one's own account, and the host's pages."""
