"""The GM's buttons on the page of a case or a card."""

from rules.library import Case, Offer, Prop
from rules.tva import cards
from rules.tva.cards import Role
from rules.tva.console import NoteProcessed
from rules.tva.dive import StartDive, ready_to_dive
from rules.tva.mentors import Errand, SeekOut
from rules.tva.scene import Team


def for_a_case(team: Team, case: Case) -> list[Offer]:
    """The lead is the one whom the console would suggest."""
    lead = next(iter(ready_to_dive(team)), None)
    if team.scene.dive or not lead:
        return []
    return [
        Offer(f"Start the dive, led by {lead.name}", StartDive.action, {"case": case.id, "lead": lead.id})
    ]


def for_a_prop(team: Team, prop: Prop) -> list[Offer]:
    if prop.kind != "card":
        return []
    card, fields = cards.details(prop), {"card": prop.id}
    if card.role is Role.HOSTILE and team.scene.dive and not card.processed:
        label = "Mark as processed" if prop.known or card.purple else "Reveal, and mark as processed"
        return [Offer(label, NoteProcessed.action, fields, for_a_character=True)]
    if card.role is Role.MENTOR and not team.scene.dive:
        return [
            Offer(f"Seek out, to {errand}", SeekOut.action, fields | {"reason": errand}, for_a_character=True)
            for errand in Errand
        ]
    return []
