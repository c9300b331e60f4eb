"""A character, as their player first meets them."""

from rules import Introduction, listed
from rules.custom.state import Hero, Table, standing_at

_MOST_NAMED = 3


def introduce(table: Table, hero: Hero) -> Introduction:
    standing = standing_at(table, hero)
    definition = standing.definition
    best = max((standing.values[key] for key in definition.stats), default=0)
    strongest = [stat.label for key, stat in definition.stats.items() if standing.values[key] == best]
    facts = {"You are best at": listed(strongest) if len(strongest) < len(definition.stats) else ""}
    for key, field in list(definition.fields.items())[:_MOST_NAMED]:
        written = hero.sheet.written(key, field) or ""
        facts[field.label] = "; ".join(written[:_MOST_NAMED]) if isinstance(written, list) else written
    moves = listed((f"“{move.label}”" for move in list(definition.moves.values())[:_MOST_NAMED]), "or")
    tracks = listed(gauge.label for gauge in standing.gauges(shared=False)[:_MOST_NAMED])
    return Introduction(
        who=definition.text or f"You are playing {definition.title}, a game of your GM's own.",
        facts=facts,
        how_to_play=(
            f"Say what you do, and tap a move, such as {moves}. Each shows its odds."
            if moves
            else "Say what you do, and the GM says what to roll.",
            f"Keep an eye on {tracks}. The buttons beside a track move it."
            if tracks
            else "The table keeps the log, and proves every roll.",
            f"For any other roll, type it in the message box: {definition.example_roll}.",
        ),
    )
