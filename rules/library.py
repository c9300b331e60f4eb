"""A campaign's cases and props, as a rule reads them, and the changes that it may ask for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.refusals import Refusal


@dataclass(frozen=True)
class Case:
    id: str
    title: str
    state: str = "preparing"
    setup: Mapping[str, Any] = field(default_factory=dict)
    """The game's `case_fields`, as JSON."""


@dataclass(frozen=True)
class Prop:
    id: str
    kind: str
    title: str
    text: str = ""
    """Markdown, with each link as its words alone."""
    gm_text: str = ""
    case: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    """The game's `prop_fields`, as JSON."""
    grade: str = ""
    finder: str | None = None
    holder: str | None = None
    done: bool = False
    known: bool = False
    """By the whole table. Until then, its title belongs in no entry for the table."""
    on_table: bool = False


@dataclass(frozen=True)
class Offer:
    """A button that sends one of the game's actions."""

    label: str
    action: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    for_a_character: bool = False
    """The GM chooses whom it acts for."""


@dataclass(frozen=True)
class Request:
    """One of `Library`'s changes, by the name of its method."""

    change: str
    id: str
    fields: Mapping[str, Any] = field(default_factory=dict)


class Library:
    """The table's own reads the database, and only when asked. This one holds what it is given.

    Changes are made once the rule has returned, so reading never shows them. Undo puts them back.
    """

    def __init__(self, cases: Iterable[Case] = (), props: Iterable[Prop] = ()) -> None:
        self._cases, self._props = list(cases), list(props)
        self.requests: list[Request] = []

    def cases(self, state: str | None = None) -> Sequence[Case]:
        return [case for case in self._cases if state in (None, case.state)]

    def props(
        self, kind: str | None = None, case: str | None = None, holder: str | None = None
    ) -> Sequence[Prop]:
        """In the GM's order, secrets and all."""
        return [
            prop
            for prop in self._props
            if kind in (None, prop.kind) and case in (None, prop.case) and holder in (None, prop.holder)
        ]

    def held_by(self, holders: Collection[str], kind: str) -> Sequence[Prop]:
        """What a whole team holds, in one reading."""
        return [prop for prop in self._props if prop.kind == kind and prop.holder in holders]

    def find(self, prop_id: str) -> Prop | None:
        """Secret or not, so it is for an id that the game has stored."""
        return next((prop for prop in self._props if prop.id == prop_id), None)

    def case(self, case_id: str) -> Case:
        """One that the sender named."""
        case = next((case for case in self.cases() if case.id == case_id), None)
        if case is None or not self._sender_knows(case):
            raise Refusal("That case is not in this campaign. It may have been deleted.", field="case")
        return case

    def prop(self, prop_id: str, kind: str | None = None) -> Prop:
        """One that the sender named."""
        prop = self.find(prop_id)
        if prop is None or not self._sender_knows(prop):
            raise Refusal("That prop is not in this campaign. It may have been deleted.")
        if kind not in (None, prop.kind):
            raise Refusal(f"“{prop.title}” is no {kind}.")
        return prop

    def _sender_knows(self, thing: Case | Prop) -> bool:
        return True

    def _new_id(self) -> str:
        return f"new{len(self.requests)}"

    def start_case(self, case_id: str) -> None:
        """Puts out its briefing and first scene, unless it is running already."""
        self.requests.append(Request("start_case", case_id))

    def close_case(self, case_id: str) -> None:
        """Puts its props away, if it is running."""
        self.requests.append(Request("close_case", case_id))

    def reveal(self, prop_id: str, to: Collection[str] | None = None) -> None:
        """To some characters' players, or to the table, where a scene replaces the last."""
        self.requests.append(Request("reveal", prop_id, {"to": to}))

    def put_away(self, prop_id: str) -> None:
        self.requests.append(Request("put_away", prop_id))

    def create(
        self,
        kind: str,
        title: str,
        text: str = "",
        gm_text: str = "",
        *,
        details: Mapping[str, Any] | None = None,
        case: str | None = None,
        holder: str | None = None,
        to: Collection[str] = (),
        revealed: bool = False,
    ) -> str:
        """Its id. It is secret, unless `revealed` to the table or `to` some characters' players."""
        prop_id = self._new_id()
        words = {"kind": kind, "title": title, "text": text, "gm_text": gm_text}
        more = {"details": dict(details or {}), "case_id": case, "holder": holder or ""}
        self.requests.append(Request("create", prop_id, words | more))
        if revealed or to:
            self.reveal(prop_id, None if revealed else to)
        return prop_id

    def change(
        self,
        prop_id: str,
        *,
        details: Mapping[str, Any] | None = None,
        done: bool | None = None,
        holder: str | None = None,
    ) -> None:
        """The `details` given join those that it has. An empty `holder` is nobody. The rule tells of it."""
        given = {"details": details, "done": done, "holder": holder}
        fields = {name: value for name, value in given.items() if value is not None}
        self.requests.append(Request("change", prop_id, fields))
