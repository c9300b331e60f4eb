"""Ordering, moving, copying and changing the kind of props and cases."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import QuerySet
from pydantic import Field

from characters.ids import new_id
from rules import Refusal
from rules.fields import TITLE_LENGTH, Id
from sessions.commands.context import CommandContext, TableAction
from sessions.library import cases, fields, laying, saving, shown
from sessions.library.actions import OnAProp
from sessions.library.circles import GMS, Circle
from sessions.models import Campaign, Case, Link, Prop

_COPIED = ("kind", "title", "text", "gm_text", "image_id", "segments", "grade", "details", "extra")
_TEXTS = ("text", "gm_text", "folded_text", "folded_gm_text")
_BATCH = 100


def _props_named(context: CommandContext, ids: list[str]) -> QuerySet[Prop]:
    props = context.campaign.props.filter(id__in=ids, author=None)
    if props.count() != len(set(ids)):
        raise Refusal("One of those props is not in this campaign. It may have been deleted.", field="props")
    return props


def _reorder(rows: QuerySet[Prop] | QuerySet[Case], ids: list[str]) -> None:
    """Those named swap among their own places. Rows that share a number are parted on the way."""
    standing = list(rows.order_by(*shown.IN_ORDER).values_list("id", "order"))
    named, orders, last = set(ids), dict(standing), -1
    wanted = iter(dict.fromkeys(ids))
    for key, order in standing:
        last, placed = max(order, last + 1), next(wanted) if key in named else key
        if orders[placed] != last:
            rows.filter(id=placed).update(order=last)


def _copy_title(title: str) -> str:
    return f"{title[: TITLE_LENGTH - 7]} (copy)"


def _add_copies(campaign: Campaign, copies: Sequence[tuple[Prop, Prop]], new_ids: dict[str, str]) -> None:
    """Their links mean what the originals' do or, where that is copied too, its copy."""
    pins: dict[str, dict[str, str]] = {}
    links = Link.objects.filter(source__in=[original for original, _ in copies]).exclude(target=None)
    for source, name, target in links.values_list("source", "name", "target"):
        pins.setdefault(new_ids[source], {})[name] = new_ids.get(target, target)
    saving.add_many(campaign, [copy for _, copy in copies], pins)


def _copy(prop: Prop, **changed: object) -> Prop:
    """Secret, and untouched by play."""
    copy = Prop(readers=GMS.readers, **{name: getattr(prop, name) for name in _COPIED} | changed)
    laying.watch_if_a_clock(copy)
    return copy


class OrderProps(TableAction):
    """Put some props in this order, in the places that they held. A case's first scene is the one that starts it."""

    action = "prop.order"
    gm_only = True

    props: fields.Props

    def apply(self, context: CommandContext) -> None:
        _props_named(context, self.props)
        _reorder(context.campaign.props.filter(author=None), self.props)
        context.campaign.note_props_changed()


class OrderCases(TableAction):
    """Put some cases in this order, in the places that they held."""

    action = "case.order"
    gm_only = True

    cases: Annotated[list[Id], Field(min_length=1, max_length=fields.MOST_CASES)]

    def apply(self, context: CommandContext) -> None:
        for case in self.cases:
            cases.named(context, case)
        _reorder(context.campaign.cases.all(), self.cases)
        context.campaign.note_props_changed()


class Move(TableAction):
    """Move props to a `case` or, with none, to the whole campaign."""

    action = "prop.move"
    gm_only = True

    props: fields.Props
    case: Id | None = None

    def apply(self, context: CommandContext) -> None:
        props = _props_named(context, self.props)
        case = cases.named(context, self.case) if self.case else None
        context.campaign.cases.filter(briefing__in=props).exclude(id=self.case or "").update(briefing=None)
        props.update(case=case)
        for clock in props.filter(kind=Prop.Kind.CLOCK):
            laying.watch_if_a_clock(clock)
            clock.save(update_fields=["laid_for"])
        context.campaign.note_props_changed()


class ChangeKind(TableAction):
    """Make many props of one `kind`, such as the notes of a vault that are people."""

    action = "prop.change_kind"
    gm_only = True

    props: fields.Props
    kind: fields.Kind

    def apply(self, context: CommandContext) -> None:
        props = _props_named(context, self.props).exclude(kind=self.kind)
        for prop in list(props.select_related("case").defer(*_TEXTS)):
            saving.become(context.campaign, prop, self.kind.value)
            laying.watch_if_a_clock(prop)
            prop.save()
            if Circle.of(prop) != GMS:
                Circle.of(prop).tell(context, "prop.edit", f"Changed {laying.named(prop)}.", prop)
        context.campaign.note_props_changed()


class DuplicateProp(OnAProp):
    """Make a secret copy, next to it. Its entry's facts hold the copy's id, `prop`."""

    action = "prop.duplicate"

    def change(self, context: CommandContext, prop: Prop) -> None:
        saving.check_room(context.campaign)
        copy = _copy(prop, title=_copy_title(prop.title), case=prop.case, order=prop.order)
        _add_copies(context.campaign, [(prop, copy)], {prop.id: copy.id})
        GMS.tell(context, "prop.create", f"Prepared {laying.named(copy)}.", copy)


class DuplicateCase(cases.OnACase):
    """Make a secret copy of a case and its props, to run afresh. Its entry's facts hold the copy's id, `case`."""

    action = "case.duplicate"

    def change(self, context: CommandContext, case: Case) -> None:
        campaign, ids = (
            context.campaign,
            list(case.props.order_by(*shown.IN_ORDER).values_list("id", flat=True)),
        )
        saving.check_room(campaign, len(ids))
        copy, new_ids = cases.add(campaign, _copy_title(case.title)), {key: new_id() for key in ids}
        orders = {key: order for order, key in enumerate(ids, saving.next_order(campaign))}
        for start in range(0, len(ids), _BATCH):
            copies = [
                (
                    prop,
                    _copy(prop, id=new_ids[prop.id], case=copy, order=orders[prop.id], aliases=prop.aliases),
                )
                for prop in case.props.filter(id__in=ids[start : start + _BATCH])
            ]
            _add_copies(campaign, copies, new_ids)
        copy.setup, copy.extra, copy.briefing_id = case.setup, case.extra, new_ids.get(case.briefing_id or "")
        copy.save()
        laying.tell_of_case(context, copy, "case.create", "Prepared")


ACTIONS: tuple[type[TableAction], ...] = (
    OrderProps,
    OrderCases,
    Move,
    ChangeKind,
    DuplicateProp,
    DuplicateCase,
)
