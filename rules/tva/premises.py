"""What a sender takes for granted. Each is narrow, so that other people's play seldom gets in a command's way."""

from rules.contract import Premise
from rules.tva import careers, pools, purchases
from rules.tva.agent import Diver, Sheet
from rules.tva.heart_rate import Zone
from rules.tva.scene import Agent, Team, divers
from rules.tva.words import Attribute


def premises(team: Team, character_id: str | None) -> dict[str, Premise]:
    scene = team.scene
    this_dive = (scene.dives, scene.dive and scene.dive.title)
    shared = {"dive": Premise(this_dive, "A dive has begun or ended since you sent that.")}
    if character_id is None:
        return shared | _at_the_console(team)
    agent = team.character(character_id)
    career = Premise(agent.sheet.dives, f"{agent.name} has been on a dive since you sent that.")
    own = _in_the_field(agent, agent.sheet.dive) if agent.sheet.dive else _at_the_office(agent.sheet)
    return shared | {"career": career} | own


def _in_the_field(agent: Agent, diver: Diver) -> dict[str, Premise]:
    found = {
        "decision": Premise(
            (diver.decisions, diver.waiting), "The attempt that you were deciding on has ended or changed."
        ),
        "shortfall": Premise(diver.decisions, "An attempt fell short before that arrived. See to it first."),
        "forfeit": Premise(diver.gained_cp, f"Ejecting would now forfeit {diver.gained_cp} CP."),
    }
    for attribute in Attribute:
        risky, label = pools.is_risky(agent.sheet, diver, attribute), attribute.label
        found[f"call-{attribute}"] = Premise(
            diver.calls_closed.get(attribute, 0),
            f"That {label} roll has already been made for {agent.name}, or called off.",
        )
        found[f"risk-{attribute}"] = Premise(
            risky, f"{label} is {'now' if risky else 'no longer'} risky. Roll again if you still mean to."
        )
    return found


def _at_the_office(sheet: Sheet) -> dict[str, Premise]:
    found = {}
    for attribute in Attribute:
        price = purchases.price_to_raise(sheet, attribute)
        found[f"price-{attribute}"] = Premise(price.amount, f"Raising {attribute.label} now costs {price}.")
    promotion = careers.next_promotion(sheet)
    terms = promotion and (promotion.title, careers.cover_lost(sheet, promotion))
    return found | {"price-promotion": Premise(terms, "That promotion is no longer on offer as it was.")}


def _at_the_console(team: Team) -> dict[str, Premise]:
    if (dive := team.scene.dive) is None:
        return {}
    found = {}
    # Static is a secret, so the failures that raise it stand in for it.
    sums: list[object] = [dive.processed, dive.findings]
    for agent, diver in divers(team):
        in_the_zone, waiting = agent.sheet.zone is Zone.TARGET, diver.waiting and diver.decisions
        sums.append(
            (diver.standing, diver.mission_cp, diver.counted_sixes, diver.failures, in_the_zone, waiting)
        )
        found[f"attempt-{agent.id}"] = Premise(waiting, f"{agent.name} has moved on to another attempt.")
    return found | {"sums": Premise(sums, "The sums have changed since you read them. Read them again.")}
