"""The figures that the API publishes, and that the GM may overrule."""

from typing import Any

from rules.refusals import Refusal
from rules.tva import commendations, verdicts
from rules.tva.agent import Standing
from rules.tva.scene import Agent, Team, TvaPlay, current_dive, went_on_dive
from rules.tva.static import change_static
from rules.tva.words import CP, XP, Attribute
from rules.wording import listed

ADJUSTABLE = {
    "heart_rate": ("Heart rate", 1, 999),
    "mission_cp": ("Mission CP", 0, commendations.MISSION_CP_CAP),
    "force": ("Force", 0, 10),
    "instinct": ("Instinct", 0, 10),
    "access": ("Access", 1, 10),
    "cp": ("Banked CP", 0, 1_000_000),
    "xp": ("XP", 0, 1_000_000),
    "age": ("Age", 1, 99),
    "age_months": ("Age in months", 12, 1199),
    "rest": ("Resting rate", 30, 120),
}
"""Each figure's label, and its lowest and highest value."""


def of_sheet(agent: Agent) -> dict[str, Any]:
    sheet, zones, diver = agent.sheet, agent.sheet.zones, agent.sheet.dive
    return {
        **{attribute.value: sheet.rating(attribute) for attribute in Attribute},
        "age": sheet.age,
        "age_months": sheet.age_months,
        "rest": zones.rest,
        "hr_max": zones.maximum,
        "thr_min": zones.target_low,
        "thr_max": zones.target_high,
        "heart_rate": sheet.heart_rate,
        "zone": sheet.zone,
        "cp": agent.balance(CP),
        "mission_cp": diver.mission_cp if diver else 0,
        "xp": agent.balance(XP),
        "mentor": sheet.mentor.model_dump(mode="json", exclude={"low", "high"}),
        "standing": diver.standing if diver else None,
        "borrowed": diver.borrowed if diver else None,
        "waiting": {**diver.waiting.model_dump(mode="json"), "total": diver.waiting.total}
        if diver and diver.waiting
        else None,
        **sheet.model_dump(
            mode="json",
            include={
                "talents", "techniques", "rank", "clearance", "variants", "retired", "dead", "benched",
                "talents_to_choose", "techniques_to_choose", "recruiting_rolls", "former_life", "gender",
            },
        ),
    }  # fmt: skip


def of_scene(team: Team, *, gm: bool) -> dict[str, Any]:
    scene = team.scene
    figures = scene.model_dump(
        mode="json", include={"dive", "dives"}, exclude=None if gm else {"dive": {"confidential"}}
    )
    if gm:
        figures["thresholds"] = [each.model_dump() for each in scene.prompts]
    revealed_by_debrief = scene.dive is None and scene.dives > 0
    if gm or team.house_rules.open_static or revealed_by_debrief:
        figures["static"] = scene.static
    return figures


def adjust(play: TvaPlay, figure: str, value: int, reason: str) -> None:
    if figure == "static":
        current_dive(play)
        change_static(play, value - play.scene.static, reason.rstrip("."))
        return
    if figure not in ADJUSTABLE:
        raise Refusal(
            f"The GM can adjust {listed(['static', *ADJUSTABLE])}. The rest follows from them.", field="field"
        )
    agent, (label, lowest, highest) = play.actor, ADJUSTABLE[figure]
    if not lowest <= value <= highest:
        raise Refusal(f"{label} runs from {lowest} to {highest}.", field="value")
    before = of_sheet(agent)[figure]
    _set(play, agent, figure, value, before, reason)
    text = f"The GM sets {agent.name}'s {label} from {before} to {value}: {reason}"
    play.announce("adjust", text, agent, field=figure, before=before, value=value, reason=reason)


def _set(play: TvaPlay, agent: Agent, figure: str, value: int, before: int, reason: str) -> None:
    sheet = agent.sheet
    match figure:
        case "heart_rate":
            went_on_dive(play, agent).beat_at(value)
        case "mission_cp":
            diver = went_on_dive(play, agent)
            commendations.gain(diver, max(0, value - before))
            commendations.spend(diver, max(0, before - value))
            verdicts.stop_waiting_in_vain(play, agent, diver)
        case "cp" | "xp":
            play.award(agent, figure.upper(), value - before, f"Adjusted by the GM: {reason}")
        case "age" | "age_months":
            sheet.age_months += (value - before) * (12 if figure == "age" else 1)
        case "rest" if sheet.dive:
            sheet.dive.rest = value
        case "rest":
            sheet.rest = value
        case _:
            _set_rating(play, agent, Attribute(figure), value)


def _set_rating(play: TvaPlay, agent: Agent, attribute: Attribute, value: int) -> None:
    """During a dive, a lower Force or Instinct is a loss, which ends with the dive."""
    sheet, diver = agent.sheet, agent.sheet.dive
    if diver is None or attribute is Attribute.ACCESS:
        if value == 0:
            raise Refusal(f"{attribute.label} reaches 0 only on a dive.", field="value")
        sheet.ratings[attribute] = value
        return
    sheet.ratings[attribute] = max(sheet.ratings[attribute], value)
    diver.lost[attribute] = sheet.ratings[attribute] - value
    on_their_feet = all(sheet.rating(each) for each in Attribute)
    if diver.standing is Standing.DIVING and not on_their_feet:
        commendations.leave_early(play, agent, diver, Standing.DOWN)
    elif diver.standing is Standing.DOWN and on_their_feet:
        diver.standing = Standing.DIVING
