"""The forms in which a GM makes a game. What is valid is for `rules.custom` alone to say."""
