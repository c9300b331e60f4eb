"""The pages of accounts, builders and rules."""
