"""The one way that play changes anything: reading a command, its dice, its effects and its commit."""
