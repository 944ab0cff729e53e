"""Requests go ahead by themselves when their time is up."""

from potra.table.expiry import Watch

_watch = Watch()


def keep_deadlines() -> None:
    _watch.look()
