"""The pages: a folder for each feature and each game, above `common`. They are thin, and use `potra.table`."""
