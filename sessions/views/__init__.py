"""The site's pages. Each reads the request, checks access, and calls one thing below."""
