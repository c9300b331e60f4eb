"""Putting props out and away within a command, which notes each change so that undo can put it back."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

import rules
from rules import Audience, Refusal
from sessions.commands.context import CommandContext
from sessions.commands.effects import Change
from sessions.journal.audiences import Viewer
from sessions.journal.calls import Reason, call_on
from sessions.library import links, saving, shown, wikilinks
from sessions.library.circles import EVERYONE, GMS, Circle
from sessions.models import Campaign, Case, Entry, Prop

LIBRARY = "library"
"""How the path of such a change begins. Then come `case` or `prop`, an id and, unless it is new, a field."""


def named(prop: Prop) -> str:
    return f"the {prop.kind} “{prop.title}”"


def prop_named(context: CommandContext, prop_id: str) -> Prop:
    prop = shown.find(Viewer.at(context.seat), prop_id)
    if prop is None:
        raise Refusal("That prop is not in this campaign. It may have been deleted.", field="prop")
    if prop.author_id:
        raise Refusal("That is someone's own note, which only they can change.", field="prop")
    return prop


def as_rules_know(prop: Prop) -> rules.Prop:
    return rules.Prop(
        **{name: getattr(prop, name) for name in ("id", "kind", "title", "details", "grade", "done")},
        text=wikilinks.as_words(prop.text),
        gm_text=wikilinks.as_words(prop.gm_text),
        case=prop.case_id,
        finder=prop.finder or None,
        holder=prop.holder or None,
        known=Circle.of(prop).everyone,
        on_table=Circle.read(prop.laid_for) != GMS,
    )


def change(context: CommandContext, row: Prop | Case, **values: Any) -> None:
    changed = {field: value for field, value in values.items() if getattr(row, field) != value}
    for field, value in changed.items():
        path = [LIBRARY, "case" if isinstance(row, Case) else "prop", row.id, field]
        context.library_changes.append(Change(path=path, before=getattr(row, field), after=value))
        setattr(row, field, value)
    row.save(update_fields=list(changed))


def _writing(prop: Prop) -> str:
    return shown.revision_of([prop.title, prop.text, prop.gm_text, prop.image_id])


def add(context: CommandContext, prop: Prop) -> None:
    """A new prop, in secret."""
    campaign = prop.campaign = context.campaign
    saving.check_room(campaign)
    saving.move_secrets(prop)
    saving.check(campaign, prop)
    prop.readers, prop.order = GMS.readers, saving.next_order(campaign)
    watch_if_a_clock(prop)
    saving.save(prop)
    context.library_changes.append(Change(path=[LIBRARY, "prop", prop.id], after=_writing(prop)))


def watch_if_a_clock(prop: Prop) -> None:
    """Unsaved. A secret clock is on the GMs' table, unless its case is not being run."""
    if prop.kind == Prop.Kind.CLOCK and Circle.of(prop) == GMS:
        in_play = prop.case is None or prop.case.state == Case.State.RUNNING
        prop.laid_for = GMS.readers if in_play else ""


def cleared(context: CommandContext, prop: Prop) -> Circle:
    """Those whom the game lets know it."""
    table = context.table
    characters = table.game.cleared_for(table.situation(table.game), as_rules_know(prop))
    return EVERYONE if characters is None else seats_of(context, characters)


def seats_of(context: CommandContext, characters: Iterable[str]) -> Circle:
    return Circle(seats=frozenset(context.table.seat_of(each).id for each in characters))


def let_know(context: CommandContext, prop: Prop, circle: Circle) -> None:
    change(context, prop, readers=(Circle.of(prop) | circle).readers)
    links.adopt(prop.campaign_id, [prop])


def allowed(context: CommandContext, prop: Prop, circle: Circle) -> Circle:
    """The table narrows to those who are cleared. Naming anyone else is refused."""
    if prop.kind == Prop.Kind.NOTE:
        raise Refusal("A note is for GMs alone. To show it, make it a handout or a card.")
    narrowed = circle & cleared(context, prop)
    if narrowed == GMS or (narrowed != circle and not circle.everyone):
        who = "Nobody here is" if circle.everyone else "Not all of them are"
        raise Refusal(f"{who} cleared to see “{prop.title}”.", field="to")
    return narrowed


def reveal(context: CommandContext, prop: Prop, circle: Circle, **facts: object) -> list[Entry]:
    """Tells those who did not have it on the table. A scene for the whole table replaces the others."""
    laid = Circle.read(prop.laid_for)
    newcomers = circle if circle.everyone else Circle(seats=circle.seats - laid.seats)
    if laid.everyone or newcomers == GMS:
        return []
    if prop.kind == Prop.Kind.SCENE and circle.everyone:
        put_away(context, context.campaign.props.filter(kind=Prop.Kind.SCENE).exclude(id=prop.id))
    if circle.everyone and (prop.kind == Prop.Kind.SCENE or prop.id == context.campaign.held_up):
        context.campaign.hold_up("")  # The scene has moved on, or it was put away since it was held up.
    let_know(context, prop, circle)
    change(context, prop, laid_for=(laid | circle).readers)
    finder = f", found by {facts['finder_name']}" if "finder_name" in facts else ""
    told = newcomers.tell(context, "prop.reveal", f"Revealed {named(prop)}{finder}.", prop, **facts)
    if prop.kind == Prop.Kind.HANDOUT or not circle.everyone:
        for entry in told:
            call_on(
                entry, [seat for seat in context.table.players.values() if not seat.is_gm], Reason.HANDOUT
            )
    return told


def put_away(context: CommandContext, props: QuerySet[Prop]) -> None:
    for prop in props.filter(laid_for__gt="").only("id", "laid_for", "campaign", "case"):
        change(context, prop, laid_for="")


def tell_of_case(context: CommandContext, case: Case, kind: str, verb: str) -> None:
    audience = Audience.TABLE if case.readers == EVERYONE.readers else Audience.BLIND
    context.tell(audience, kind, f"{verb} the case “{case.title}”.", {"case": case.id, "title": case.title})


def start_case(context: CommandContext, case: Case) -> None:
    if case.state == Case.State.RUNNING:
        return
    change(context, case, state=Case.State.RUNNING, readers=EVERYONE.readers)
    tell_of_case(context, case, "case.start", "Started")
    props = case.props.order_by(*shown.IN_ORDER)
    for clock in props.filter(kind=Prop.Kind.CLOCK, laid_for=""):
        change(context, clock, laid_for=clock.readers)
    for prop in (case.briefing, props.filter(kind=Prop.Kind.SCENE).first()):
        if prop and prop.kind != Prop.Kind.NOTE:
            reveal(context, prop, cleared(context, prop))
    context.campaign.note_props_changed()


def close_case(context: CommandContext, case: Case) -> None:
    change(context, case, state=Case.State.CLOSED)
    put_away(context, case.props.all())
    tell_of_case(context, case, "case.close", "Closed")
    context.campaign.note_props_changed()


def put_back(campaign: Campaign, changes: list[Change]) -> None:
    """What the GM has since changed or deleted by hand stays as they left it."""
    for each in reversed(changes):
        _, what, key, *fields = each["path"]
        rows = campaign.cases.filter(id=key) if what == "case" else campaign.props.filter(id=key)
        row = rows.first()
        if row and fields and getattr(row, fields[0]) == each["after"]:
            rows.update(**{fields[0]: each["before"]})
        elif isinstance(row, Prop) and not fields and _writing(row) == each["after"]:
            saving.delete(campaign, campaign.props.filter(id=key))
    touched = campaign.props.filter(id__in={each["path"][2] for each in changes}, laid_for__gt="")
    for prop in touched:
        prop.laid_for = (Circle.read(prop.laid_for) & Circle.of(prop)).readers
        if prop.laid_for == GMS.readers and prop.kind != Prop.Kind.CLOCK:
            prop.laid_for = ""
        prop.save(update_fields=["laid_for"])
        if prop.kind == Prop.Kind.SCENE and prop.laid_for == EVERYONE.readers:
            campaign.props.filter(kind=prop.kind, laid_for=prop.laid_for).exclude(id=prop.id).update(
                laid_for=""
            )
    if changes:
        campaign.note_props_changed()
