"""The stored game. Every write is a `core.command`, and every entry is read through `reads.entries`."""
