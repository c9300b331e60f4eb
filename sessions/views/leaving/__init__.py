"""The pages from which people take their things, and go."""
