"""The JSON API: thin, and all through `potra.table`."""
