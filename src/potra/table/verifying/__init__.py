"""Refereeing the record again, and adding the ledger up again."""

from potra.table.verifying.audit import Difference, Report, verify

__all__ = ["Difference", "Report", "verify"]
