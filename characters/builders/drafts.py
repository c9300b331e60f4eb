"""A character in the making, or an edit not yet saved. Each is kept in its person's session, under its own id."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from characters.ids import id_from, new_id
from characters.models import Person

MOST_DRAFTS = 5
"""For one page. The one left alone longest makes room."""


@dataclass
class Draft:
    id: str = field(default_factory=new_id)
    answers: dict[str, Any] = field(default_factory=dict)
    rolls: dict[str, Any] = field(default_factory=dict)
    began_with: str = ""
    """For an edit, the saved answers that it departs from."""
    checked: bool = False
    """They have tried to finish it, so its faults are pointed out."""
    refusals: list[tuple[str, str | None]] = field(default_factory=list)
    """The sentence and field of each refusal that these very answers met."""

    def character_id(self, owner: Person) -> str:
        """Always the same, so a draft makes one character however often it is sent."""
        return id_from(owner.id, self.id)


class Drafts:
    """Those of one builder's or Edit page."""

    def __init__(self, session: SessionBase, page: str) -> None:
        self._session, self._prefix = session, f"draft:{page}:"
        if unnamed := session.pop(f"draft:{page}", None):  # The first release kept one, with no id.
            self.keep(Draft(**unnamed))

    def newest_first(self) -> list[Draft]:
        keys = [key for key in reversed([*self._session.keys()]) if key.startswith(self._prefix)]
        return [Draft(key.removeprefix(self._prefix), **self._session[key]) for key in keys]

    def named(self, draft_id: str) -> Draft | None:
        """Empty, if nothing has been typed in it yet."""
        if not re.fullmatch(r"[a-z0-9]{8,16}", draft_id):
            return None
        return Draft(draft_id, **self._session.get(self._prefix + draft_id, {}))

    def keep(self, draft: Draft) -> None:
        self.discard(draft.id)
        stored = asdict(draft)
        self._session[self._prefix + stored.pop("id")] = stored
        for oldest in self.newest_first()[MOST_DRAFTS:]:
            self.discard(oldest.id)

    def discard(self, draft_id: str) -> None:
        self._session.pop(self._prefix + draft_id, None)
