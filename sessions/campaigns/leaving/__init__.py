"""Leaving a table, and deleting a character, a campaign or a person."""
