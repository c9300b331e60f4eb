from abc import abstractmethod
from dataclasses import replace

from rules.contract import Action
from rules.tva.scene import TvaPlay


class Deed(Action):
    """Something that a player does. When the GM does it in their place, the log says so."""

    @abstractmethod
    def do(self, play: TvaPlay) -> None: ...

    def apply(self, play: TvaPlay) -> None:
        self.do(play)
        for index, entry in enumerate(play.entries):
            if play.by_gm and entry.character == play.actor_id:
                text = f"{entry.text} (The GM acted for them.)"
                play.entries[index] = replace(entry, text=text, facts=entry.facts | {"by_gm": True})
