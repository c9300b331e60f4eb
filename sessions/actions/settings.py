"""How the GM sets a campaign up. Each change is logged, so players know what they are playing."""

from typing import Any

from pydantic import Field

from characters.games import game_named
from rules import Audience, Refusal
from rules.fields import Id, Pitch, Title
from rules.refusals import read
from rules.wording import listed
from sessions.commands.context import CommandContext, TableAction

MOST_ROWS = 200


def _spoken(value: object) -> str:
    return "none" if value is None else "on" if value is True else "off" if value is False else str(value)


class Configure(TableAction):
    """Rename the campaign, lock it to newcomers, let players enter real dice, or welcome guests from other games."""

    action = "campaign.configure"
    gm_only = True

    title: Title | None = None
    pitch: Pitch | None = Field(default=None, description="What the invite says. Empty takes it off.")
    locked: bool | None = None
    players_enter_dice: bool | None = None
    guest_games: list[Id] | None = Field(default=None, max_length=10)

    def apply(self, context: CommandContext) -> None:
        campaign, news = context.campaign, []
        if self.title and self.title != campaign.title:
            campaign.title = self.title
            news.append(f"The campaign is now called {self.title}.")
        if self.pitch is not None and self.pitch != campaign.pitch:
            campaign.pitch = self.pitch
            news.append(
                f"The invite now says: {self.pitch}" if self.pitch else "The invite has no pitch now."
            )
        if self.players_enter_dice is not None and self.players_enter_dice != campaign.players_enter_dice:
            campaign.players_enter_dice = self.players_enter_dice
            news.append(
                f"Players {'may now' if self.players_enter_dice else 'may no longer'} enter real dice."
            )
        if self.locked is not None and self.locked != campaign.locked:
            campaign.locked = self.locked
            news.append(f"The table is {'locked against' if self.locked else 'open to'} newcomers.")
        if self.guest_games is not None:
            news += self._welcome(context, self.guest_games)
        if news:
            campaign.save(update_fields=["title", "pitch", "locked", "players_enter_dice", "guest_games"])
            context.tell(Audience.TABLE, self.action, " ".join(news))

    def _welcome(self, context: CommandContext, slugs: list[str]) -> list[str]:
        games = {game.slug: game for game in map(game_named, slugs)}
        for game in games.values():
            if not game.visits_as or game is context.table.game:
                raise Refusal(f"{game.title} can't be a guest at this table.", field="guest_games")
        if games.keys() == set(context.campaign.guest_games):
            return []
        context.campaign.guest_games = list(games)
        welcome = listed(str(game.visits_as) for game in games.values()) or "no guests from other games"
        return [f"This table now welcomes {welcome}."]


class SetHouseRules(TableAction):
    """Change the house rules named in `rules`. The others stay as they are."""

    action = "campaign.house_rules"
    gm_only = True

    rules: dict[str, bool | int | str | None] = Field(max_length=50)

    def apply(self, context: CommandContext) -> None:
        game = context.table.game
        old = context.table.situation(game).house_rules.model_dump(mode="json")
        new = read(game.house_rules, {**old, **self.rules, "version": old["version"]}).model_dump(mode="json")
        changed = {name: value for name, value in new.items() if value != old[name]}
        if changed:
            context.campaign.house_rules[game.slug] = new
            context.campaign.save(update_fields=["house_rules"])
            fields = game.house_rules.model_fields
            news = "; ".join(f"{fields[name].title}: {_spoken(value)}" for name, value in changed.items())
            context.tell(Audience.TABLE, self.action, f"House rules changed. {news}.", {"changed": changed})


class ReplaceTable(TableAction):
    """Give the campaign its own `rows` for one of the game's tables. With none, go back to the default."""

    action = "campaign.table"
    gm_only = True

    table: Id
    rows: list[dict[str, Any]] | None = Field(default=None, max_length=MOST_ROWS)

    def apply(self, context: CommandContext) -> None:
        game = context.table.game
        if self.table not in game.tables:
            raise Refusal(f"{game.title} has no table called {self.table}.", field="table")
        table, own = game.tables[self.table], context.campaign.tables.setdefault(game.slug, {})
        if self.rows is None:
            own.pop(table.name, None)
        else:
            own[table.name] = [
                row.model_dump(mode="json") for row in table.checked(dict(enumerate(self.rows, 1)))
            ]
        context.campaign.save(update_fields=["tables"])
        whose = "the default" if self.rows is None else "the GM's own"
        context.tell(
            Audience.TABLE, self.action, f"The {table.title} table is now {whose}.", {"table": table.name}
        )
