"""What a command changed, field by field, kept so that it can be put back without asking any rules."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache, reduce
from typing import Any, NotRequired, TypedDict

from characters.models import LedgerLine
from rules import Document
from rules.contract import AnyGame
from sessions.commands.table import Table

_COLUMNS = ("sessions_opened", "open_session")

_OF_THE_TABLE = (
    "say",
    "roll",
    "adjust",
    "character.revise",
    "session.open",
    "session.close",
    "campaign.house_rules",
    "case.start",
    "case.close",
    "clue.reveal",
    "prop.give",
    "prop.complete",
    "prop.roll",
)
"""The rest of the table's own actions are put right by another of their kind."""


def may_be_undone(action: str, game_slugs: list[str]) -> bool:
    return action in _OF_THE_TABLE or action.partition(".")[0] in game_slugs


Snapshot = dict[str, dict[str, Any]]


class Change(TypedDict):
    """`before` or `after` is missing where the field was."""

    path: list[str]
    before: NotRequired[Any]
    after: NotRequired[Any]
    version: NotRequired[int]
    """Of the document that the field is in, if that is past its first."""


class Effects(TypedDict):
    changes: list[Change]
    ledger: list[tuple[str, str, int, str]]
    """Each a character, a currency, an amount and a reason."""


@cache
def _untouched(game: AnyGame) -> dict[str, Any]:
    return {
        "scene": game.scene().model_dump(mode="json"),
        "rules": game.house_rules().model_dump(mode="json"),
    }


def _stored(table: Table) -> Snapshot:
    """Cheap, because a command replaces a scene or a sheet and never changes one in place."""
    campaign = table.campaign
    return {
        "campaign": {column: getattr(campaign, column) for column in _COLUMNS},
        "scenes": {
            game.slug: campaign.scenes.get(game.slug, _untouched(game)["scene"]) for game in table.games
        },
        "house_rules": {
            game.slug: campaign.house_rules.get(game.slug, _untouched(game)["rules"]) for game in table.games
        },
        "characters": {
            key: {"name": row.name, "sheet": row.sheet} for key, row in table.character_rows.items()
        },
    }


def snapshot(table: Table) -> Snapshot:
    """As the rules would read it, so that an upgrade is no part of the command that happens to save it."""
    state, rows = _stored(table), table.character_rows
    for game in table.games:
        for part, model in (("scenes", game.scene), ("house_rules", game.house_rules)):
            state[part][game.slug] = _up_to_date(model, state[part][game.slug])
        for key, character in state["characters"].items():
            if rows[key].game == game.slug:
                character["sheet"] = _up_to_date(game.sheet, character["sheet"])
    return state


def _up_to_date(model: type[Document], stored: dict[str, Any]) -> dict[str, Any]:
    return model.model_validate(stored).model_dump(mode="json") if model.is_outdated(stored) else stored


def _version(state: Snapshot, path: list[str]) -> int:
    match path:
        case ["scenes" | "house_rules" as part, slug, *_]:
            return int(state[part].get(slug, {}).get("version", 1))
        case ["characters", key, "sheet", *_]:
            return int(state["characters"][key]["sheet"].get("version", 1))
    return 1


def since(
    before: Snapshot, table: Table, ledger: Iterable[LedgerLine], elsewhere: Iterable[Change] = ()
) -> Effects | None:
    after = snapshot(table)
    changes = [
        change
        for part, documents in before.items()
        for key in documents
        if key in after[part]  # Coming and going is not a change to a sheet.
        for change in _differences([part, key], documents[key], after[part][key])
    ]
    for change in changes:
        if (version := _version(after, change["path"])) > 1:
            change["version"] = version
    changes += elsewhere
    lines = [(line.character_id, line.currency, line.amount, line.reason) for line in ledger]
    return Effects(changes=changes, ledger=lines) if changes or lines else None


def _differences(path: list[str], before: Any, after: Any) -> Iterator[Change]:
    if before == after:
        return
    if not (isinstance(before, dict) and isinstance(after, dict)):
        yield Change(path=path, before=before, after=after)
        return
    for key in before | after:
        if key not in after:
            yield Change(path=[*path, key], before=before[key])
        elif key not in before:
            yield Change(path=[*path, key], after=after[key])
        else:
            yield from _differences([*path, key], before[key], after[key])


def overlap(one: Change, other: Change) -> bool:
    """Whether they are to the same field, or one's field holds the other's."""
    return all(a == b for a, b in zip(one["path"], other["path"], strict=False))


def characters_in(changes: Iterable[Change]) -> set[str]:
    return {change["path"][1] for change in changes if change["path"][0] == "characters"}


def is_to_a_counter(change: Change, table: Table) -> bool:
    return any(change["path"] == ["scenes", game.slug, key] for game in table.games for key in game.counters)


class Overtaken(Exception):
    """The field no longer holds what the command left in it."""


class Upgraded(Exception):
    """The field's document has been saved in a newer shape, which its old value may not fit."""


def put_back(table: Table, changes: Iterable[Change]) -> None:
    now = _stored(table)
    state = deepcopy(now)
    for change in changes:
        *parents, leaf = change["path"]
        try:
            holder: dict[str, Any] = reduce(dict.__getitem__, parents, state)
            standing = holder.get(leaf)
        except (KeyError, TypeError, AttributeError):
            raise Overtaken from None
        if _version(now, change["path"]) != change.get("version", 1):
            raise Upgraded
        if is_to_a_counter(change, table):
            holder[leaf] -= change["after"] - change["before"]
        elif standing != change.get("after"):
            raise Overtaken
        elif "before" in change:
            holder[leaf] = change["before"]
        else:
            del holder[leaf]
    _save(table, now, state)


def _save(table: Table, old: Snapshot, new: Snapshot) -> None:
    campaign = table.campaign
    for column, value in new["campaign"].items():
        setattr(campaign, column, value)
    campaign.scenes |= new["scenes"]
    campaign.house_rules |= new["house_rules"]
    campaign.save(update_fields=[*_COLUMNS, "scenes", "house_rules"])
    for key, row in table.character_rows.items():
        if (character := new["characters"][key]) != old["characters"][key]:
            row.name, row.sheet = character["name"], character["sheet"]
            row.save(update_fields=["name", "sheet"])
