"""The pages: thin, and all through `potra.table`."""
