"""People and their campaigns: access, seats and invites, sheets away from the table, practice and leaving."""
