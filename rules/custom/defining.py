"""Changing the definition, in mid-campaign too."""

from pydantic import Field

from rules import Action, Audience, Id, Refusal, listed
from rules.custom.definition import Definition
from rules.custom.moves import RULES
from rules.custom.presets import PRESETS
from rules.custom.reading import read_definition
from rules.custom.state import MOST_VALUES, CustomPlay, Hero, standing_at
from rules.custom.tracks import adopt


class Define(Action):
    """Play by a new definition: its `text`, in TOML, or a `preset`. No character loses a value."""

    action = "custom.define"
    gm_only = True
    rests_on = (RULES,)

    text: str | None = None
    preset: Id | None = Field(default=None, description=f"One of {listed(PRESETS, 'or')}.")

    def _text(self) -> str:
        if (self.text is None) == (self.preset is None):
            raise Refusal("Give either a definition's text or a preset.", field="text")
        if self.text is not None:
            return self.text.replace("\r\n", "\n")
        if self.preset not in PRESETS:
            raise Refusal(f"Preset must be {listed(PRESETS, 'or')}.", field="preset")
        return PRESETS[self.preset]

    def apply(self, play: CustomPlay) -> None:
        old, new = play.scene.definition, read_definition(text := self._text())
        play.scene.text = text
        standing = standing_at(play, None, secrets=True)
        play.scene.values = {key: standing.values[key] for key in new.shared} | play.scene.values
        for hero in play.characters.values():
            _rehouse(play, hero, old, new)
            adopt(play, hero)
        held = [
            play.scene.values,
            *play.scene.secrets.values(),
            *(each.sheet.values for each in play.characters.values()),
        ]
        if max(map(len, held)) > MOST_VALUES:
            problem = (
                f"A character or a table keeps {MOST_VALUES} values at most, with those of earlier rules."
            )
            raise Refusal(f"{problem} Use earlier keys again.", field="text")
        if new.public.toml == old.public.toml:
            news = "The rules are saved, with no change that players can see."
            play.tell(Audience.BLIND, self.action, news, title=new.title)
        else:
            play.tell(Audience.TABLE, self.action, differences(old.public, new.public), title=new.title)


def _rehouse(play: CustomPlay, hero: Hero, old: Definition, new: Definition) -> None:
    """A character's track keeps its value when it becomes secret, or ceases to be."""
    for key in (old.tracks.keys() & new.tracks.keys()) - old.shared - new.shared:
        if (key in old.secrets) != (key in new.secrets):
            hidden, shown = play.scene.secrets.setdefault(hero.id, {}), hero.sheet.values
            source, home = (shown, hidden) if key in new.secrets else (hidden, shown)
            if key in source:
                home[key] = source.pop(key)


def differences(old: Definition, new: Definition) -> str:
    if old.title != new.title:
        return f"The table now plays {new.title}."
    before, after = (
        {
            (section, key): part
            for section in ("stats", "tracks", "figures", "fields", "moves")
            for key, part in getattr(each, section).items()
        }
        for each in (old, new)
    )
    news = {
        "New": [part.label for key, part in after.items() if key not in before],
        "Changed": [part.label for key, part in after.items() if before.get(key, part) != part],
        "Gone": [part.label for key, part in before.items() if key not in after],
    }
    return " ".join(
        [
            f"The rules of {new.title} have changed.",
            *(f"{how}: {listed(labels)}." for how, labels in news.items() if labels),
        ]
    )
