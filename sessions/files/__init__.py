"""Campaigns and characters as files: export and import."""
