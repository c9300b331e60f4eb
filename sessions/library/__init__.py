"""A campaign's cases, props, notes and pictures, the links between them, and the safety tools."""
