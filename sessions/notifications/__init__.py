"""Web Push: telling a seat that is away from the table that it is wanted."""
