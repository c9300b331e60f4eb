"""What TVA keeps in the library: who or what a card is, and who is cleared to see it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import Field

from rules import cases
from rules.contract import Input
from rules.fields import Line, Word
from rules.library import Prop
from rules.refusals import Refusal, read
from rules.tva.scene import Agent, Team, TvaPlay
from rules.tva.techniques import Technique
from rules.tva.words import Clearance, Security


class Role(Word):
    PERSON = "person"
    HOSTILE = "hostile"
    MENTOR = "mentor"
    REALITY = "reality"
    CONTACT = "contact"
    IDENTITY = "identity"
    SAFE_HOUSE = "safe_house"
    VARIANT = "variant"
    INJURY = "injury"


THINGS = (Role.REALITY, Role.IDENTITY, Role.SAFE_HOUSE, Role.INJURY)
COVER = {
    Technique.CONTACT: Role.CONTACT,
    Technique.IDENTITY: Role.IDENTITY,
    Technique.SAFE_HOUSE: Role.SAFE_HOUSE,
}


class Material(Input):
    purple: bool = Field(default=False, title="For Purple clearance only")


class Card(Material):
    role: Role = Field(default=Role.PERSON, title="Role")
    security: Security | None = Field(default=None, title="Security colour")
    agenda: Line | None = Field(default=None, title="Agenda")
    processed: bool = Field(default=False, title="Processed")


PROP_FIELDS = {"card": Card} | dict.fromkeys(("scene", "handout", "clue", "item"), Material)


def details(card: Prop) -> Card:
    return read(Card, card.details)


def thing_on(stored: Mapping[str, Any]) -> str | None:
    return next((role.label for role in THINGS if role == stored.get("role")), None)


def cleared_for(team: Team, prop: Prop) -> list[str] | None:
    if not prop.details.get("purple"):
        return None
    cleared = (Clearance.PURPLE, Clearance.BLACK)
    return [agent.id for agent in team.characters.values() if agent.sheet.clearance in cleared]


def introduce(play: TvaPlay, card: Prop) -> str | None:
    """Its title, unless that is not for the whole table to hear."""
    return cases.introduce(play.library, card) if card.known or not details(card).purple else None


def named(play: TvaPlay, card_id: str, role: Role, field: str) -> Prop:
    card = play.library.prop(card_id, "card")
    if details(card).role is not role:
        raise Refusal(f"“{card.title}” is not marked as a {role.label}.", field=field)
    return card


def playing(
    play: TvaPlay, role: Role, *, case: str | None = None, holder: str | None = None
) -> Iterator[Prop]:
    return (card for card in play.library.props("card", case, holder) if details(card).role is role)


def deal(play: TvaPlay, role: Role, title: str, text: str, holder: Agent | None = None) -> None:
    """A card of the campaign's own, which outlasts any case."""
    holder_id = holder.id if holder else None
    play.library.create("card", title, text, details={"role": role}, holder=holder_id, revealed=True)


def show_cover(play: TvaPlay, agent: Agent, technique: Technique, name: str | None) -> str | None:
    """The first use makes its card, and each later one brings that card out. Returns what it is called."""
    if card := next(playing(play, COVER[technique], holder=agent.id), None):
        play.library.reveal(card.id)
        return card.title if card.known else None
    whose = f"{agent.name}'s {technique.label}"
    deal(play, COVER[technique], name or whose, f"{whose}, arranged by {agent.sheet.mentor.name}.", agent)
    return name


def _held(play: TvaPlay, agents: Iterable[Agent]) -> Iterator[tuple[Agent, Prop]]:
    holders = {agent.id: agent for agent in agents}
    return ((holders[card.holder or ""], card) for card in play.library.held_by(holders, "card"))


def bring_along(play: TvaPlay, agents: Iterable[Agent]) -> None:
    """An agent's Variants and Cover come back on every dive. What the GM has hidden stays hidden."""
    for agent, card in _held(play, agents):
        roles = [Role.VARIANT, *(role for technique, role in COVER.items() if agent.sheet.has(technique))]
        if card.known and details(card).role in roles:
            play.library.reveal(card.id)


def put_away(play: TvaPlay, agents: Iterable[Agent]) -> None:
    for _, card in _held(play, agents):
        play.library.put_away(card.id)
