"""What is done to a character from its own page, which must reckon with the tables where it sits."""
