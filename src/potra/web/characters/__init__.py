"""Characters, their sheets, portraits and balances."""
