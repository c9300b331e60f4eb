"""A GM's own game: its rules are a definition that the campaign holds."""

from rules.custom.game import CUSTOM

__all__ = ["CUSTOM"]
