"""Character sheets as people type them, read and written.

`markup` strips a forum's formatting, `reader` sorts each line into a `Draft`, and each game makes that its `Sheet`.
"""
