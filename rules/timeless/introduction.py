"""A soul, waking."""

from rules.timeless.soul import Soul
from rules.welcome import Introduction
from rules.wording import listed


def introduce(soul: Soul) -> Introduction:
    sheet = soul.sheet
    lives = sheet.past_incarnations[:3]
    return Introduction(
        who="You are a soul that is born again in world after world, and you have begun to remember.",
        facts={
            "In this life": sheet.incarnation or "",
            "You have been": listed(life.name for life in lives),
            "You remember how to": "; ".join(ability for life in lives for ability in life.abilities[:2]),
            "What binds you": "; ".join(sheet.fetters[:3]),
        },
        how_to_play=(
            "To bend reality, name something that a past life could do, and say what should happen.",
            "The GM weighs Boons against Banes for a DC. Argue, withdraw, or roll a d20 plus your Psyche.",
            "Reach the DC and it happens. A 1, or 10 short, brings a Backlash.",
        ),
    )
