"""Showing, declining, cancelling and annulling the entries of the record."""
