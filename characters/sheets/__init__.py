"""A character's sheet, notes and ledger, apart from any table."""
