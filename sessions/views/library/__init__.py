"""The pages of props and safety tools."""
