"""What every page uses: who is signed in, forms, errors and redirects."""
