"""What every write and read is built from: commands, the record, the ledger, viewers and kinds of entry."""
