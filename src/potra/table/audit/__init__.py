"""Refereeing the record again, and adding the ledger up again."""

from potra.table.audit.verify_game import Difference, Report, verify

__all__ = ["Difference", "Report", "verify"]
