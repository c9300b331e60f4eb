"""The figures that the API publishes, and that the GM may overrule."""

from typing import Any

from rules.refusals import Refusal
from rules.sufficiently_advanced import conflicts
from rules.sufficiently_advanced.import_and_tech import MOST_TWISTS
from rules.sufficiently_advanced.projects import terms_of
from rules.sufficiently_advanced.scene import Party, PartyPlay, in_order, tell
from rules.sufficiently_advanced.sheet import Sheet
from rules.wording import listed

LABELS = {
    "twists": "Twists",
    "reserve": "Reserve",
    "tech": "Tech",
    "import": "Import",
    "max_reserve": "Maximum Reserve",
}
HIGHEST_OVERRULED = 20


def numbers(sheet: Sheet) -> dict[str, int]:
    figures = sheet.figures
    return {
        "tech": figures.tech.value,
        "import": figures.import_.value,
        "reserve": sheet.reserve,
        "max_reserve": figures.max_reserve.value,
        "twists": sheet.twists,
    }


def of_sheet(sheet: Sheet) -> dict[str, Any]:
    in_play = sheet.model_dump(mode="json", include={"effects", "free_effect_used", "offer", "basic_action"})
    in_play["project"] = sheet.project and terms_of(sheet.project, sheet.traits)
    return numbers(sheet) | sheet.traits.model_dump(mode="json") | in_play


def of_scene(party: Party) -> dict[str, Any]:
    scene = party.scene
    return scene.model_dump(mode="json", include={"number", "title", "time_ladder"}) | {
        "conflicts": {key: conflicts.facts_of(party, key) for key, _ in in_order(scene.conflicts)},
        "plots": {
            key: each.model_dump(mode="json") | {"pooled": each.pooled} for key, each in in_order(scene.plots)
        },
    }


def adjust(play: PartyPlay, figure: str, value: int, reason: str) -> None:
    if figure not in LABELS:
        raise Refusal(f"The GM can adjust {listed(LABELS)}. For the rest, edit the character.", field="field")
    hero, sheet, label = play.actor, play.actor.sheet, LABELS[figure]
    lowest = 1 if figure == "max_reserve" else 0
    highest = {"twists": MOST_TWISTS, "reserve": sheet.max_reserve}.get(figure, HIGHEST_OVERRULED)
    if not lowest <= value <= highest:
        raise Refusal(f"{label} must be from {lowest} to {highest}.", field="value")
    before, former_maximum = numbers(sheet)[figure], sheet.max_reserve
    if figure == "twists":
        sheet.twists = value
    elif figure == "reserve":
        sheet.reserve, sheet.reserve_set_aside = value, 0
    else:
        # Kept as a distance from what the rules give, so that a later edit still moves the figure.
        sheet.overruled.pop(figure, None)
        if distance := value - numbers(sheet)[figure]:
            sheet.overruled[figure] = distance
        sheet.fit_reserve(former_maximum)
    sheet.has_played = True
    text = f"The GM sets {hero.name}'s {label} from {before} to {value}: {reason}"
    tell(play, "adjust", text, hero, field=figure, before=before, value=value, reason=reason)
