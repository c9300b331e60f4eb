"""Preparing, running and closing cases."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from django.db.models import Max
from pydantic import Field

from rules import Refusal
from rules.fields import Id, Title
from sessions.commands.context import CommandContext, TableAction
from sessions.journal.audiences import Viewer
from sessions.library import fields, laying, saving, shown
from sessions.library.circles import GMS, Circle
from sessions.library.fields import Extra, Text
from sessions.library.wikilinks import as_labels
from sessions.models import Campaign, Case, Prop


def named(context: CommandContext, case_id: str) -> Case:
    case = shown.find_case(Viewer.at(context.seat), case_id)
    if case is None:
        raise Refusal("That case is not in this campaign. It may have been deleted.", field="case")
    return case


def check_room(campaign: Campaign) -> None:
    if campaign.cases.count() >= fields.MOST_CASES:
        raise Refusal(f"A campaign holds {fields.MOST_CASES} cases. Delete one first.")


def next_order(campaign: Campaign) -> int:
    return int(campaign.cases.aggregate(last=Max("order", default=0))["last"]) + 1


def add(campaign: Campaign, title: str, briefing: str = "", setup: Mapping[str, Any] | None = None) -> Case:
    check_room(campaign)
    case = campaign.cases.create(
        title=title, order=next_order(campaign), setup=saving.checked_setup(campaign, setup)
    )
    if briefing:
        _add_briefing(campaign, case, briefing)
    return case


def _add_briefing(campaign: Campaign, case: Case, text: str) -> None:
    saving.check_room(campaign)
    case.briefing = Prop(
        campaign=campaign, case=case, kind=Prop.Kind.HANDOUT, readers=GMS.readers, title=case.title, text=text
    )
    saving.move_secrets(case.briefing)
    saving.save(case.briefing)
    case.save(update_fields=["briefing"])


class Create(TableAction):
    """Begin preparing a case, in secret. Its entry's facts hold its id, `case`."""

    action = "case.create"
    gm_only = True

    title: Title
    briefing: Text = Field(default="", description="Markdown. It becomes a handout, put out at the start.")
    setup: Extra = Field(default={}, description="The game's own fields.")

    def apply(self, context: CommandContext) -> None:
        case = add(context.campaign, self.title, self.briefing, self.setup)
        laying.tell_of_case(context, case, self.action, "Prepared")
        context.campaign.note_props_changed()


class OnACase(TableAction):
    gm_only = True

    case: Id

    def apply(self, context: CommandContext) -> None:
        self.change(context, named(context, self.case))
        context.campaign.note_props_changed()

    @abstractmethod
    def change(self, context: CommandContext, case: Case) -> None: ...


class Edit(OnACase):
    """Change the fields given."""

    action = "case.edit"

    title: Title | None = None
    briefing: Text | None = None
    setup: Extra | None = None

    def change(self, context: CommandContext, case: Case) -> None:
        old_title, case.title = case.title, self.title or case.title
        if self.setup is not None:
            case.setup = saving.checked_setup(context.campaign, self.setup)
        case.save(update_fields=["title", "setup"])
        if prop := case.briefing:
            before = prop.title, as_labels(prop.text)
            prop.title = case.title if prop.title == old_title else prop.title
            prop.text = prop.text if self.briefing is None else self.briefing
            saving.move_secrets(prop)
            saving.save(prop)
            if Circle.of(prop) != GMS and (prop.title, as_labels(prop.text)) != before:
                Circle.of(prop).tell(context, "prop.edit", f"Changed {laying.named(prop)}.", prop)
        elif self.briefing:
            _add_briefing(context.campaign, case, self.briefing)


class Start(OnACase):
    """Put out a case's briefing and first scene. Its secret clocks come out for the GM."""

    action = "case.start"

    def change(self, context: CommandContext, case: Case) -> None:
        if case.state == Case.State.RUNNING:
            raise Refusal("That case is already running.")
        laying.start_case(context, case)


class Close(OnACase):
    """Put all of a case's props away. They stay known."""

    action = "case.close"

    def change(self, context: CommandContext, case: Case) -> None:
        if case.state == Case.State.CLOSED:
            raise Refusal("That case is already closed.")
        laying.close_case(context, case)


class Delete(OnACase):
    """Delete a case for good, with its props unless `keep_props` gives them to the campaign."""

    action = "case.delete"

    keep_props: bool = False

    def change(self, context: CommandContext, case: Case) -> None:
        laying.tell_of_case(context, case, self.action, "Deleted")
        if not self.keep_props:
            saving.delete(context.campaign, case.props.all())
        case.props.update(case=None)
        case.delete()


ACTIONS: tuple[type[TableAction], ...] = (Create, Edit, Start, Close, Delete)
