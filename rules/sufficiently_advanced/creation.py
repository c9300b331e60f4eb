"""Making a character, and editing one."""

from collections.abc import Iterable

from rules.contract import Action, NewCharacter
from rules.fields import Name
from rules.refusals import Refusal
from rules.sufficiently_advanced.approach import Approach
from rules.sufficiently_advanced.figures import LABELS, numbers
from rules.sufficiently_advanced.scene import Hero, PartyPlay, side_of, tell
from rules.sufficiently_advanced.sheet import Sheet
from rules.sufficiently_advanced.traits import (
    ADEPT,
    FIRST_SELF_PRESERVATION,
    MOST_CORE_VALUES,
    MOST_TYPED_OPTIONS,
    SELF_PRESERVATION,
    CharacterFields,
    CoreValue,
    Enhancement,
    RatingOrZero,
    Traits,
)
from rules.sufficiently_advanced.words import NEUROFORM_PAIRS, Capability, Neuroform, spelling
from rules.wording import listed

ADEPT_AGE = 500


def create(fields: CharacterFields) -> NewCharacter[Sheet]:
    if any(each.rating == 0 for each in fields.core_values):
        raise Refusal("A Core Value starts at 1 to 5. It falls to 0 only in play.", field="core_values")
    sheet = Sheet(traits=settled(fields))
    _deal_afresh(sheet)
    return NewCharacter(fields.name, sheet)


def revise(play: PartyPlay, fields: CharacterFields) -> None:
    hero, traits = play.actor, settled(fields)
    sheet, old_name, before = hero.sheet, hero.name, numbers(hero.sheet)
    edited = [name for name in Traits.model_fields if getattr(traits, name) != getattr(sheet.traits, name)]
    if fields.name != old_name:
        edited.insert(0, "name")
    if not edited:
        return
    for approach in _approaches(play, hero):
        approach.follow_renames(sheet.traits, traits)
    hero.name, sheet.traits = fields.name, traits
    sheet.fit_reserve(before["max_reserve"])
    if not sheet.has_played:
        _deal_afresh(sheet)
    _rename_on_cards(play, hero)
    after = numbers(sheet)
    moves = [
        f" {label} {before[key]} → {after[key]}."
        for key, label in LABELS.items()
        if before[key] != after[key]
    ]
    who = hero.name if hero.name == old_name else f"{old_name}, now {hero.name},"
    text = f"{who} is edited: {listed(name.replace('_', ' ') for name in edited)}.{''.join(moves)}"
    tell(play, "sufficiently_advanced.revise", text, hero, edited=edited, before=before, after=after)


def _deal_afresh(sheet: Sheet) -> None:
    sheet.twists, sheet.reserve = sheet.figures.starting_twists.value, sheet.max_reserve
    sheet.reserve_set_aside = 0


def _approaches(play: PartyPlay, hero: Hero) -> list[Approach]:
    stands = (side.stand for each in play.scene.conflicts.values() if (side := side_of(each, hero)))
    return [each for each in (hero.sheet.project, *stands) if isinstance(each, Approach)]


def _rename_on_cards(play: PartyPlay, hero: Hero) -> None:
    for conflict in play.scene.conflicts.values():
        if side := side_of(conflict, hero):
            side.name = hero.name
    for plot in play.scene.plots.values():
        if plot.lead == hero.id:
            plot.lead_name = hero.name


def settled(fields: Traits) -> Traits:
    """Traits that the rules allow, with what goes without saying filled in."""
    if len(fields.capabilities) < 2:
        raise Refusal("Rate at least two Capabilities.", field="capabilities")
    _refuse_repeats((each.name for each in fields.themes), "themes")
    _check_expertise(fields)
    stated = {name: getattr(fields, name) for name in Traits.model_fields}
    return Traits(
        **stated
        | {
            "neuroform": _whole_neuroform(fields.neuroform),
            "core_values": _with_self_preservation(fields.core_values),
            "enhanced": [_tidied(option) for option in fields.enhanced],
            "professions": _without_trailing_blanks(fields.professions),
        }
    )


def _refuse_repeats(names: Iterable[str], field: str) -> None:
    seen = set()
    for name in names:
        if spelling(name) in seen:
            raise Refusal(f"{name[0].upper()}{name[1:]} is there twice. Choose it once.", field=field)
        seen.add(spelling(name))


def _whole_neuroform(chosen: list[Neuroform]) -> list[Neuroform]:
    for usual, other in NEUROFORM_PAIRS:
        if usual in chosen and other in chosen:
            raise Refusal(f"A neuroform is {usual} or {other}, not both.", field="neuroform")
    return [other if other in chosen else usual for usual, other in NEUROFORM_PAIRS]


def _with_self_preservation(values: list[CoreValue]) -> list[CoreValue]:
    """Self-Preservation first: the one so marked, or so named, or a new one."""
    marked = [each for each in values if each.self_preservation]
    if len(marked) > 1:
        raise Refusal("Only one Core Value is Self-Preservation.", field="core_values")
    named = [each for each in values if spelling(each.name) == spelling(SELF_PRESERVATION)]
    own = (*marked, *named, CoreValue(name=SELF_PRESERVATION, rating=FIRST_SELF_PRESERVATION))[0]
    whole = [
        own.model_copy(update={"self_preservation": True}),
        *(each for each in values if each is not own),
    ]
    if len(whole) > MOST_CORE_VALUES:
        raise Refusal(
            f"A character holds {MOST_CORE_VALUES} Core Values, and one of them is Self-Preservation.",
            field="core_values",
        )
    _refuse_repeats((each.name for each in whole), "core_values")
    return whole


def _without_trailing_blanks(names: list[str | None]) -> list[str | None]:
    return names[: max((place + 1 for place, name in enumerate(names) if name), default=0)]


def _tidied(option: Enhancement) -> Enhancement:
    name = option.name if option.typed else spelling(option.name).title()
    return option.model_copy(update={"name": name, "tech": option.cost})


def _check_expertise(traits: Traits) -> None:
    if any(traits.professions[(held := len(traits.expertise.ratings)) :]):
        raise Refusal(f"{traits.expertise.label} Expertise has {held} Professions.", field="professions")
    _refuse_repeats((option.name for option in traits.enhanced), "enhanced")
    typed = [option for option in traits.enhanced if option.typed]
    if len(typed) > MOST_TYPED_OPTIONS:
        raise Refusal(f"A sheet holds {MOST_TYPED_OPTIONS} enhanced options of your own.", field="enhanced")
    for option in typed:
        if option.tech is None:
            raise Refusal(
                f"{option.name} is neither adept nor omnicompetent, so give its Tech cost.", field="enhanced"
            )
    if adept := traits.option(ADEPT):
        _check_adept(traits, adept)


def _check_adept(traits: Traits, adept: Enhancement) -> None:
    if adept.cost != 1 or len(adept.professions) > 3 or any(each.rating != 3 for each in adept.professions):
        raise Refusal("Adept costs 1 Tech, and has three related Professions, all at 3.", field="enhanced")
    enhanced = traits.enhanced_biotech and Capability.BIOTECH in traits.capabilities
    if Neuroform.STATIC in traits.neuroform and not (enhanced and (traits.age or 0) >= ADEPT_AGE):
        raise Refusal(
            f"Without a dynamic neuroform, an adept must be {ADEPT_AGE} or older, with enhanced Biotech.",
            field="enhanced",
        )


class SetCoreValue(Action):
    """Change a Core Value's rating in play or, with a new name, fill in an empty one."""

    action = "sufficiently_advanced.set_core_value"

    core_value: Name
    rating: RatingOrZero

    def apply(self, play: PartyPlay) -> None:
        hero, traits = play.actor, play.actor.sheet.traits
        if held := traits.core_value(self.core_value):
            changed = held.model_copy(update={"rating": self.rating})
            values = [changed if each is held else each for each in traits.core_values]
            text = f"{hero.name}'s {held.name} goes from {held.rating} to {self.rating}."
        elif len(traits.core_values) >= MOST_CORE_VALUES:
            raise Refusal(f"{hero.name} already holds {MOST_CORE_VALUES} Core Values.", field="core_value")
        elif self.rating == 0:
            raise Refusal("A new Core Value starts at 1 to 5.", field="rating")
        else:
            changed = CoreValue(name=self.core_value, rating=self.rating)
            values = [*traits.core_values, changed]
            text = f"{hero.name} comes to hold {changed.name}, at {self.rating}."
        hero.sheet.traits = traits.model_copy(update={"core_values": _with_self_preservation(values)})
        tell(play, self, text, hero, core_value=changed.name, rating=self.rating)
