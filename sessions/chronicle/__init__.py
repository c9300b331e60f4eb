"""The log as a story: sessions, recaps, replay, search, shared links, exports and Discord."""
