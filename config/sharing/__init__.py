"""`serve --share`: a tunnel from the internet to this computer, kept open for as long as the server runs."""
