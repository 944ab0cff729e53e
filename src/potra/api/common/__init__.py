"""What every route uses: the caller, strict bodies and errors."""
