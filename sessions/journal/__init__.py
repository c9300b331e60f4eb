"""Reading the log: who may see an entry, and how a viewer's entries are found."""
