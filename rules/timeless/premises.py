"""What a command may take for granted: this Quest, these awards, this proposal, these terms."""

from rules.contract import Premise
from rules.timeless.scene import Circle
from rules.timeless.soul import Soul

QUEST = "quest"
AWARDS = "awards"
PROPOSAL = "proposal_{character}"
TERMS = "terms"


def of_the_console(circle: Circle) -> dict[str, Premise]:
    quest, souls = circle.scene.quest, circle.characters.values()
    earned = {soul.id: quest.attendance_of(soul).participation for soul in souls} if quest else None
    return {
        QUEST: _quest(circle),
        AWARDS: Premise(earned, "Who took part has changed. Look over the awards, and end the Quest again."),
        **{PROPOSAL.format(character=soul.id): _proposal(circle, soul) for soul in souls},
    }


def of_a_soul(circle: Circle, soul: Soul) -> dict[str, Premise]:
    premises = {QUEST: _quest(circle), PROPOSAL.format(character=soul.id): _proposal(circle, soul)}
    if proposal := circle.scene.proposals.get(soul.id):
        terms = proposal.terms
        sentence = f"The terms have changed: the DC is {terms.dc}. {terms} Roll again to accept."
        premises[TERMS] = Premise(terms.facts, sentence)
    return premises


def _quest(circle: Circle) -> Premise:
    scene = circle.scene
    if scene.quest is None:
        return Premise(scene.quests_begun, "That Quest has ended.")
    return Premise(
        [scene.quests_begun, scene.quest.title], f"The Quest “{scene.quest.title}” has begun since."
    )


def _proposal(circle: Circle, soul: Soul) -> Premise:
    """The same words, proposed again after a roll, are another proposal."""
    proposal, last_roll = circle.scene.proposals.get(soul.id), circle.scene.last_rolls.get(soul.id)
    if proposal is None:
        return Premise(None, f"{soul.name}'s proposal has already been rolled or withdrawn.")
    return Premise(
        [proposal.ability, proposal.effect, last_roll.order if last_roll else 0],
        f"{soul.name} has made a new proposal since: “{proposal.ability}”.",
    )
