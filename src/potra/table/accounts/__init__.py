"""Accounts, and the logins and links that open them."""
