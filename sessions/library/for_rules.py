"""The library that a game's rules are handed. It reads when asked, and writes once the rule has returned."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import QuerySet

import rules
from characters.ids import new_id
from rules.fields import TITLE_LENGTH
from rules.library import Request
from sessions.commands.context import CommandContext, StoredLibrary
from sessions.commands.table import Table
from sessions.journal.audiences import Viewer
from sessions.library import fields, laying, saving, shown
from sessions.library.circles import EVERYONE
from sessions.models import Case, Prop


def _case(case: Case) -> rules.Case:
    return rules.Case(case.id, case.title, case.state, case.setup)


def _props(rows: QuerySet[Prop]) -> list[rules.Prop]:
    return [laying.as_rules_know(row) for row in rows.defer("folded_text", "folded_gm_text")]


def offers(table: Table, thing: Prop | Case) -> Sequence[rules.Offer]:
    """The game's buttons for a GM, on the page of a prop or a case."""
    game, situation = table.game, table.situation(table.game)
    if isinstance(thing, Case):
        return game.case_offers(situation, _case(thing))
    return () if thing.author_id else game.prop_offers(situation, laying.as_rules_know(thing))


class CampaignLibrary(StoredLibrary):
    def __init__(self, context: CommandContext) -> None:
        super().__init__(context)
        self._campaign = context.campaign
        # Not even a GM reads a case until its import has finished.
        self._any_gm = Viewer(self._campaign.id, "", is_gm=True)

    @property
    def _rows(self) -> QuerySet[Prop]:
        return shown.visible(self._any_gm).filter(author=None).order_by(*shown.IN_ORDER)

    def cases(self, state: str | None = None) -> list[rules.Case]:
        cases = shown.visible_cases(self._any_gm)
        return [_case(case) for case in (cases.filter(state=state) if state else cases)]

    def props(
        self, kind: str | None = None, case: str | None = None, holder: str | None = None
    ) -> list[rules.Prop]:
        asked = {"kind": kind, "case": case, "holder": holder}
        rows = self._rows.filter(**{name: value for name, value in asked.items() if value is not None})
        return _props(rows)

    def held_by(self, holders: Collection[str], kind: str) -> list[rules.Prop]:
        return _props(self._rows.filter(kind=kind, holder__in=list(holders)))

    def find(self, prop_id: str) -> rules.Prop | None:
        row = self._rows.filter(id=prop_id).first()
        return laying.as_rules_know(row) if row else None

    def _sender_knows(self, thing: rules.Case | rules.Prop) -> bool:
        viewer = Viewer.at(self.context.seat)
        known = shown.visible_cases(viewer) if isinstance(thing, rules.Case) else shown.visible(viewer)
        return known.filter(id=thing.id).exists()

    def _new_id(self) -> str:
        return new_id()

    def carry_out(self) -> None:
        with transaction.atomic():
            for request in self.requests:
                if request.change == "create":
                    self._create(request)
                elif request.change in ("start_case", "close_case"):
                    self._run(request)
                elif prop := self._rows.filter(id=request.id).first():
                    self._change(request, prop)
            self._campaign.note_props_changed()

    def _run(self, request: Request) -> None:
        case = self._campaign.cases.filter(id=request.id).first()
        if case and request.change == "start_case":
            laying.start_case(self.context, case)
        elif case and case.state == Case.State.RUNNING:
            laying.close_case(self.context, case)

    def _create(self, request: Request) -> None:
        prop = Prop(id=request.id, **request.fields)
        prop.title = prop.title[:TITLE_LENGTH]
        prop.segments = fields.USUAL_SEGMENTS if prop.kind == Prop.Kind.CLOCK else 0
        prop.case = self._campaign.cases.filter(id=prop.case_id or "").first()
        laying.add(self.context, prop)

    def _change(self, request: Request, prop: Prop) -> None:
        context, given = self.context, dict(request.fields)
        if request.change == "put_away":
            laying.put_away(context, self._rows.filter(id=prop.id))
        elif request.change == "reveal":
            circle = EVERYONE if given["to"] is None else laying.seats_of(context, given["to"])
            if prop.kind != Prop.Kind.NOTE:
                laying.reveal(context, prop, circle & laying.cleared(context, prop))
        else:
            if "details" in given:
                merged = Prop(kind=prop.kind, details=prop.details | dict(given["details"]))
                saving.check(self._campaign, merged)
                given["details"] = merged.details
            laying.change(context, prop, **given)
