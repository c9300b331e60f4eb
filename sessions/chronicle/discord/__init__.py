"""Posting what the whole table saw to a Discord channel."""
