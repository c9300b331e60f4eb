"""Who is asking: guests, accounts and signing in."""
