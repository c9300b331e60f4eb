"""A case as a zip of Markdown notes and pictures, which is also an Obsidian vault."""
