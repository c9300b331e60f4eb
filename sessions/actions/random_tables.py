"""Rolling on one of the library's random tables."""

from rules import Audience, Refusal, dice
from rules.fields import PROSE_LENGTH, Id
from sessions.actions.addressing import Addressed
from sessions.actions.rolling import choose_chain
from sessions.commands.context import CommandContext
from sessions.library import laying, random_tables, wikilinks
from sessions.library.circles import Circle
from sessions.models import Prop


class RollOnTable(Addressed):
    """Roll on a random table that you know. Unless the whole table knows it too, the `audience` is `gm` by default."""

    action = "prop.roll"

    prop: Id

    def rolls_dice(self, context: CommandContext) -> bool:
        return True

    def apply(self, context: CommandContext) -> None:
        prop = laying.prop_named(context, self.prop)
        if prop.kind != Prop.Kind.TABLE:
            raise Refusal("Only a table can be rolled on.", field="prop")
        table = random_tables.read(prop.text)
        in_the_open = self.audience or self.to or Circle.of(prop).everyone
        address = self.address(context, dice.Line(audience=None if in_the_open else Audience.GM))
        choose_chain(context, address)
        roll = dice.parse(table.dice).roll(context.dice)
        result = wikilinks.as_words(table.row_for(roll.total).text)[:PROSE_LENGTH]
        address.tell(
            context,
            self.action,
            f"{prop.title} ({table.dice}: {roll.total}): {result}",
            prop=prop.id,
            title=prop.title,
            result=result,
            expression=table.dice,
            total=roll.total,
            faces=roll.faces,
            sides=[table.sides] * table.how_many,
        )
        address.give_receipt(context, "Rolled")
