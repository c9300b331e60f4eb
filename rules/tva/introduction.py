"""A recruit's first day."""

from collections.abc import Mapping

from rules.tva.pools import SUCCESS
from rules.tva.scene import Agent
from rules.welcome import Introduction
from rules.wording import listed

AGENDAS = {
    "mentor_agenda": (
        "Bring back one small thing that is not on the inventory.",
        "Find out who tipped the Hostile off.",
        "See that somebody else makes the hard decision, and note who.",
        "Get a local to sign a statement.",
        "Leave one witness who remembers you.",
        "Learn whether another team was there first.",
        "Talk to the Hostile before anyone processes them.",
        "Make the team lead look good.",
    ),
    "personal_agenda": (
        "Learn what became of the life that you were taken from.",
        "Save one person whom the file gives up for lost.",
        "Do your old job once more, and do it well.",
        "Tell a stranger your real name.",
        "Get through a dive without telling a lie.",
        "Put a teammate in your debt.",
        "Post a letter to someone who has forgotten you.",
        "Eat one proper meal, sitting down.",
    ),
}
"""For a recruit who leaves it all to the dice."""


def introduce(agent: Agent, notes: Mapping[str, str]) -> Introduction:
    sheet, zones = agent.sheet, agent.sheet.zones
    past = f" In another life: {sheet.former_life}." if sheet.former_life else ""
    talents = listed(area.label for area in sheet.talents)
    return Introduction(
        who=f"You are {sheet.age}, and mend broken timelines for the Time Variance Authority.{past}",
        facts={
            "Your mentor": f"{sheet.mentor.name}, who gives you an extra die in {sheet.mentor.skill.label}.",
            "Their agenda, for 5 XP": notes.get("mentor_agenda", ""),
            "Your agenda, for 2 XP": notes.get("personal_agenda") or "None yet. Write one on your sheet.",
            "Your Talent": talents and f"{talents}: add a die if you fall short.",
        },
        how_to_play=(
            f"Say what you try, then tap Force, Instinct or Access. {SUCCESS} or more succeeds.",
            f"Your dice add to your heart rate. From {zones.target_low} to {zones.target_high} you are in the zone, "
            "and roll as many Force or Instinct dice as you dare.",
            f"Past {zones.maximum}, failing costs you. Finish the mission before that.",
        ),
    )
