"""Sessions, scenes and nights, and what each renews."""

from collections.abc import Iterable

from rules.contract import Action
from rules.fields import Id, Title
from rules.sufficiently_advanced.conflicts import CallOffConflict
from rules.sufficiently_advanced.import_and_tech import MOST_TWISTS
from rules.sufficiently_advanced.projects import devotion
from rules.sufficiently_advanced.scene import Hero, Party, PartyPlay, in_order, side_of, standing, tell
from rules.sufficiently_advanced.tokens import regain_reserve
from rules.sufficiently_advanced.traits import STRONG_CORE_VALUE


def _begin_scene(play: PartyPlay, title: str | None, prop: str | None = None) -> None:
    play.scene.number += 1
    play.scene.title, play.scene.prop = title, prop
    for hero in play.characters.values():
        hero.sheet.free_effect_used = False


def open_session(play: PartyPlay) -> None:
    _begin_scene(play, None)
    for plot in play.scene.plots.values():
        plot.given_this_session = {}
    play.scene.left_in_scene = {}
    if play.characters:
        _deal_twists(play, play.characters.values())


def _deal_twists(play: PartyPlay, heroes: Iterable[Hero]) -> None:
    party, sentences = [], ["Twists start again at Import."]
    for hero in heroes:
        sheet, figures = hero.sheet, hero.sheet.figures
        before, sheet.twists = sheet.twists, figures.starting_twists.value
        sheet.overruled_this_session, sheet.has_played = False, True
        lost = max(0, figures.import_.value - MOST_TWISTS)
        party.append(standing(hero) | {"before": before, "lost": lost})
        limit = f", with {lost} lost to the limit of {MOST_TWISTS}" if lost else ""
        sentences.append(f"{hero.name}: {before} → {sheet.twists}{limit}.")
    tell(play, "sufficiently_advanced.fresh_twists", " ".join(sentences), party=party)


def join_table(play: PartyPlay) -> None:
    """Whatever a session or a scene renewed while the character was away, it renews for them now."""
    hero, scene = play.actor, play.scene
    left_in = scene.left_in_scene.pop(hero.id, None)
    if scene.number and hero.sheet.has_played and left_in is None:
        _deal_twists(play, [hero])
    if scene.number and left_in != scene.number:
        hero.sheet.free_effect_used = False


def leave_table(play: PartyPlay) -> None:
    """Effects and a Project go with the character. What waited on this table does not."""
    hero = play.actor
    hero.sheet.offer = hero.sheet.basic_action = None
    play.scene.left_in_scene[hero.id] = play.scene.number
    for key, conflict in in_order(play.scene.conflicts):
        if side_of(conflict, hero):
            CallOffConflict(conflict=key).apply(play)


def waiting_on(party: Party, character_id: str | None) -> str | None:
    conflicts = [conflict for _, conflict in in_order(party.scene.conflicts)]
    if character_id:
        hero = party.character(character_id)
        if hero.sheet.offer:
            return "Answer the offer of Bad Luck"
        undecided = (each for each in conflicts if (side := side_of(each, hero)) and side.stand is None)
        return next((f"Take a stand in “{each.title}”" for each in undecided), None)
    plots = [plot for _, plot in in_order(party.scene.plots)]
    heroes = party.characters.values()
    duties = (
        *(
            f"Settle {each.name}'s Basic Action"
            for each in heroes
            if each.sheet.basic_action and not each.sheet.offer
        ),
        *(f"Say what changes in “{each.title}”" for each in conflicts if each.awaits_stakes),
        *(f"Settle “{each.title}”" for each in conflicts if all(side.stand for side in each.sides.values())),
        *(f"Price “{each.title}”" for each in plots if each.price is None),
        *(f"Bring “{each.title}” to pass" for each in plots if each.paid_for),
    )
    return duties[0] if duties else None


class NewScene(Action):
    """Begin a scene. Everyone has a free trivial Effect again.

    A scene `prop` is put on the table, and names it. A `title` alone puts away the scene prop that was there.
    """

    action = "sufficiently_advanced.new_scene"
    gm_only = True
    rests_on = ("scene",)

    title: Title | None = None
    prop: Id | None = None

    def apply(self, play: PartyPlay) -> None:
        title, library = self.title, play.library
        if self.prop:
            title = library.prop(self.prop, "scene").title
            library.reveal(self.prop)
        elif title:
            for scene in library.props("scene"):
                if scene.on_table:
                    library.put_away(scene.id)
        _begin_scene(play, title, self.prop)
        named = f": “{title}”" if title else ""
        text = f"A new scene{named}. Everyone has a free trivial Effect."
        tell(play, self, text, title=title, number=play.scene.number)


class Rest(Action):
    """A night's rest restores 1 Reserve, or 2 with a strong Core Value behind a Project. The GM may rest `everyone`."""

    action = "sufficiently_advanced.rest"
    rests_on = ("session", "reserve")

    everyone: bool = False

    def apply(self, play: PartyPlay) -> None:
        if self.everyone:
            play.require_gm("call a night's rest for everyone")
        for hero in play.characters.values() if self.everyone else [play.actor]:
            before, driven = hero.sheet.reserve, devotion(hero.sheet) >= STRONG_CORE_VALUE
            restored = regain_reserve(hero, 2 if driven else 1)
            text = f"{hero.name} rests{', driven by their Project' if driven else ''}. {restored}"
            tell(
                play, self.action if self.everyone else self, text, hero, restored=hero.sheet.reserve - before
            )
