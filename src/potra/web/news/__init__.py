"""What is new and what is owed, on the site and by mail."""
