"""The library's pages, its drawer at the table, and the safety tools."""
