"""Queries that are built once.

Django takes ten times longer to turn a queryset into SQL than the database takes to answer it, and a roll makes some
twenty queries with the game locked. So those of a roll and a scene are still written as querysets, but compiled only
once. This is the one place that leans on the inside of Django.
"""

from potra.table.prepared.drivers import execute
from potra.table.prepared.inserts import insert
from potra.table.prepared.selects import MOST_VALUES, prepared

__all__ = ["MOST_VALUES", "execute", "insert", "prepared"]
