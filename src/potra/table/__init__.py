"""The stored game. Every write goes through `writing.command`, and every entry is read through `sight.see`."""
