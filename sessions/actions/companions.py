"""A companion is a character of another game, which comes along wherever its host sits."""

from characters.games import game_named
from characters.models import Character
from rules import Audience, NotYourRole, Refusal
from rules.contract import AnyGame
from rules.fields import Id
from sessions.commands.context import CommandContext, TableAction
from sessions.models import Seat


def companion_for(host: Character, companion_id: str | None) -> Character | None:
    if companion_id is None:
        return None
    if companion_id == host.companion_id:
        return host.companion
    companion = Character.objects.select_for_update().filter(id=companion_id, owner=host.owner_id).first()
    if companion is None:
        raise Refusal("You have no such character.", field="companion")
    if companion.game == host.game or not game_named(companion.game).visits_as:
        raise Refusal(
            f"{companion.name} can't be a guest in {game_named(host.game).title}.", field="companion"
        )
    return companion


def see_companion_out(context: CommandContext, seat: Seat) -> None:
    for game in context.table.games[1:]:
        if context.table.character_at(seat, game):
            context.play(game, game.leave_table, seat)


def welcome(context: CommandContext, games: list[AnyGame]) -> None:
    """Let each of these games greet the character that has just come to the sender's seat."""
    vars(context.table).pop("characters", None)  # They were read without the newcomer.
    for game in games:
        if context.table.character_at(context.seat, game):
            context.play(game, game.join_table, context.seat)


class LinkCompanion(TableAction):
    """Link your seated character to a `companion` of yours from another game. With none, unlink it."""

    action = "seat.companion"

    companion: Id | None = None

    def apply(self, context: CommandContext) -> None:
        if context.acting_seat() != context.seat:
            raise NotYourRole("Only a character's own player can link or unlink it.")
        host = context.seat.character
        if host is None:
            raise Refusal("Seat a character first.")
        leaving, arriving = host.companion, companion_for(host, self.companion)
        if leaving == arriving:
            return
        see_companion_out(context, context.seat)
        host.companion = arriving
        host.save(update_fields=["companion"])
        for companion, linked in ((leaving, False), (arriving, True)):
            if companion:
                context.tell(
                    Audience.TABLE,
                    self.action,
                    f"{host.name} is {'now' if linked else 'no longer'} linked to {companion.name}.",
                    {
                        "name": host.name,
                        "companion": {"id": companion.id, "name": companion.name},
                        "linked": linked,
                    },
                    character=host.id,
                )
        welcome(context, context.table.games[1:])
