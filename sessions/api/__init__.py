"""The JSON API: a thin door onto `submit` and `feed`."""

from sessions.api import campaigns, characters, discord, files, knocks, leaving, library, log, props, tokens
from sessions.api.base import api

# Files come first, or an id would swallow `/campaigns/import`.
for subject in (files, leaving, tokens, characters, campaigns, knocks, log, discord, props, library):
    api.add_router("", subject.router)

__all__ = ["api"]
