"""A character, as their player first meets them."""

from rules.play import Character
from rules.sufficiently_advanced.sheet import Sheet
from rules.welcome import Introduction
from rules.wording import listed


def introduce(hero: Character[Sheet]) -> Introduction:
    traits = hero.sheet.traits
    home = f", and your home is {traits.civilization.name}" if traits.civilization.name else ""
    values = sorted(traits.core_values, key=lambda value: -value.rating)
    themes = (
        f"{theme.name.label} ({theme.descriptor})" if theme.descriptor else theme.name.label
        for theme in traits.themes
    )
    return Introduction(
        who=f"You live in a future where technology can do almost anything{home}.",
        facts={
            "You are best at": traits.strongest_first[0].label,
            "You stand for": listed(value.name for value in values if value.rating),
            "Your stories are about": listed(themes),
        },
        how_to_play=(
            "There are no dice. To try something, answer four questions about it: three yeses succeed.",
            "Spend Twists through a Theme to change the story. Your first trivial Effect in a scene is free.",
            "Welcome trouble: Complications and Bad Luck are how you earn more Twists.",
        ),
    )
