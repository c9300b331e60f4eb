"""What every page and socket needs, whatever it is about."""
