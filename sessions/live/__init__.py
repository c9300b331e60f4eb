"""Sockets, presence, the bell, and the owner of each live table."""
