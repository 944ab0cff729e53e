"""`potra admin verify`: checking that the record follows the rules and the ledger adds up."""

from potra.table.audit.verify_game import Difference, Report, verify

__all__ = ["Difference", "Report", "verify"]
