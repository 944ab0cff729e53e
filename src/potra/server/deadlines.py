"""Requests go ahead by themselves when their time is up."""

from potra.table.overdue import Watch

_watch = Watch()


def keep_deadlines() -> None:
    _watch.look()
