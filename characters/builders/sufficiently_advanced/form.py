"""The nine steps as one flat form, and the way between its answers and a character's fields."""

import re
from typing import Any

from django import forms

from characters.forms import NameField
from rules.fields import LARGEST_NUMBER, LINE_LENGTH, NAME_LENGTH
from rules.sufficiently_advanced.traits import (
    ADEPT,
    FIRST_SELF_PRESERVATION,
    HIGHEST_RATING,
    HIGHEST_TECH_COST,
    MOST_CORE_VALUES,
    MOST_THEMES,
    MOST_TYPED_OPTIONS,
    OMNICOMPETENT,
    SELF_PRESERVATION,
    Profession,
    Traits,
)
from rules.sufficiently_advanced.words import NEUROFORM_PAIRS, Baseline, Capability, Theme

USUAL_RATING = 3
RATINGS = [(str(rating), str(rating)) for rating in range(1, HIGHEST_RATING + 1)]
VALUES, THEMES, OPTIONS = range(MOST_CORE_VALUES), range(MOST_THEMES), range(MOST_TYPED_OPTIONS)
PROFESSIONS, RELATED = range(4), range(3)
VALUE_LABELS = (
    SELF_PRESERVATION,
    "From your Civilization",
    "Also from it",
    "Your own",
    "A fifth, now or later",
)
_SWITCHES = ("enhanced_biotech", "bodiless", "group_mind", "infrastructure")
_RATED_NAME = re.compile(rf'\s*(?:"((?:[^"]|"")+)"|(.{{1,{NAME_LENGTH}}}?))[\s:=]+([0-9]+)\s*(?:[,;]|$)')
_NEEDS_QUOTES = re.compile(r'"|[0-9]\s*[,;]|[:=]$')


def _text(label: str, length: int = NAME_LENGTH, hint: str = "") -> forms.Field:
    return NameField(label=label, required=False, max_length=length, help_text=hint)


def _chips(label: str, choices: list[tuple[str, str]], initial: object = "") -> forms.Field:
    """What the dice may settle starts blank, so that choosing the usual answer is still a choice."""
    return forms.ChoiceField(
        label=label, choices=choices, initial=str(initial), required=False, widget=forms.RadioSelect
    )


def _menu(label: str, words: type[Theme | Capability]) -> forms.Field:
    choices = [("", "Not chosen"), *((each.value, each.label) for each in words)]
    return forms.ChoiceField(label=label, choices=choices, required=False)


def _tech_cost(initial: int | None = None) -> forms.Field:
    return forms.IntegerField(
        label="Tech cost", min_value=0, max_value=HIGHEST_TECH_COST, initial=initial, required=False
    )


class ProfessionsField(NameField):
    """`Pilot 4, Surgeon 3`. A name that would be misread goes in quotes, as in a spreadsheet."""

    @staticmethod
    def spelt(profession: Profession) -> str:
        quoted = '"' + profession.name.replace('"', '""') + '"'
        return f"{quoted if _NEEDS_QUOTES.search(profession.name) else profession.name} {profession.rating}"

    def clean(self, value: Any) -> list[dict[str, Any]]:
        rest, professions = super().clean(value), []
        while rest:
            found = _RATED_NAME.match(rest)
            if not (found and 1 <= int(found[3]) <= HIGHEST_RATING):
                raise forms.ValidationError(
                    "Follow each Profession with a rating from 1 to 5: Pilot 4, Surgeon 3."
                )
            professions.append({"name": found[2] or found[1].replace('""', '"'), "rating": int(found[3])})
            rest = rest[found.end() :]
        return professions


def _fields() -> dict[str, forms.Field]:
    fields = {
        "name": NameField(error_messages={"required": "Type a name, or roll one."}),
        "civilization": _text("Civilization"),
        "civilization_benefit": _text("Its benefit", LINE_LENGTH),
        "civilization_value_1": _text("Its first Core Value"),
        "civilization_value_2": _text("Its second Core Value"),
        "society": _text("Society"),
        "society_value": _text("Its Core Value"),
        "society_benefit": _text("Its benefit", LINE_LENGTH),
        "expertise": _chips("Baseline", [(each.value, each.label) for each in Baseline]),
        "locality": _text("Locality, at 2"),
        ADEPT: forms.BooleanField(label="Adept: Tech +1", required=False),
        "technology": _menu("Engineer and Researcher in", Capability),
        OMNICOMPETENT: forms.BooleanField(label="Omnicompetent: 2 in everything", required=False),
        "omnicompetent_tech": _tech_cost(initial=1),
        "age": forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER, required=False),
        "enhanced_biotech": forms.BooleanField(label="My Biotech counts as enhanced", required=False),
        "bodiless": forms.BooleanField(required=False),
        "group_mind": forms.BooleanField(label="Group-mind", required=False),
        "infrastructure": forms.BooleanField(label="Infrastructure I: Tech +1", required=False),
        "starship": _text("Starship's name"),
    }
    for usual, other in NEUROFORM_PAIRS:
        choices = [(each.value, each.label) for each in (usual, other)]
        fields[usual.value] = _chips(f"{usual.label} or {other}", choices)
    for place in VALUES:
        fields[f"value_{place}"] = _text(VALUE_LABELS[place])
        fields[f"rating_{place}"] = _chips("Rating", RATINGS, "" if place else FIRST_SELF_PRESERVATION)
    for place in THEMES:
        fields[f"theme_{place}"] = _menu(f"Theme {place + 1}", Theme)
        fields[f"descriptor_{place}"] = _text("Descriptor")
    for each in Capability:
        fields[each.value] = _chips(each.label, [("", "None"), *RATINGS])
        fields[f"ship_{each}"] = _chips(f"Ship's {each.label}", [("", "None"), *RATINGS])
    fields |= {f"profession_{place}": _text("Profession") for place in PROFESSIONS}
    fields |= {f"related_{place}": _text("Related Profession, at 3") for place in RELATED}
    for place in OPTIONS:
        fields[f"option_{place}"] = _text("Option")
        fields[f"option_tech_{place}"] = _tech_cost()
        fields[f"option_professions_{place}"] = ProfessionsField(
            label="Professions", required=False, max_length=1300
        )
    return fields


def _first_rating(place: int) -> int:
    return USUAL_RATING if place else FIRST_SELF_PRESERVATION


class _DropsNothing(forms.Form):
    """A detail with nothing to belong to could not be saved, so the form asks."""

    def clean(self) -> None:
        details = [
            (f"theme_{n}", [f"descriptor_{n}"], "Choose a Theme, or clear its descriptor.") for n in THEMES
        ]
        details += [
            (
                f"option_{n}",
                [f"option_tech_{n}", f"option_professions_{n}"],
                "Name this option, or clear the rest of it.",
            )
            for n in OPTIONS
        ]
        for owner, names, advice in details:
            if self.cleaned_data.get(owner) == "" and any(map(self.cleaned_data.get, names)):
                self.add_error(owner, advice)


NineStepsForm: type[forms.Form] = type("NineStepsForm", (_DropsNothing,), _fields())


def fields_from(answers: dict[str, Any], *, editing: bool) -> dict[str, Any]:
    """The API's fields, from as many cleaned answers as there are.

    A new character holds their Civilization's values. An edited one holds only those that are rated.
    """

    def said(name: str) -> Any:
        return None if answers.get(name) == "" else answers.get(name)

    def rated(prefix: str) -> dict[str, Any]:
        return {each.value: said(prefix + each) for each in Capability}

    inherited = [said("civilization_value_1"), said("civilization_value_2")]
    held = (
        name if said(f"rating_{place}") or not editing else None for place, name in enumerate(inherited, 1)
    )
    unless_renamed = (SELF_PRESERVATION, *held, None, None)
    expertise = Baseline(said("expertise") or Baseline.PROFESSIONAL)
    return {
        "name": said("name"),
        "civilization": {
            "name": said("civilization"),
            "core_values": [name for name in inherited if name],
            "benefit": said("civilization_benefit"),
        },
        "society": {
            "name": said("society"),
            "core_value": said("society_value"),
            "benefit": said("society_benefit"),
        },
        "neuroform": [said(usual) or usual for usual, _ in NEUROFORM_PAIRS],
        "core_values": [
            {
                "name": name,
                "rating": said(f"rating_{place}") or _first_rating(place),
                "self_preservation": place == 0,
            }
            for place in VALUES
            if (name := said(f"value_{place}") or unless_renamed[place])
        ],
        "themes": [
            {"name": theme, "descriptor": said(f"descriptor_{place}")}
            for place in THEMES
            if (theme := said(f"theme_{place}"))
        ],
        "capabilities": rated(""),
        "expertise": expertise,
        "locality": said("locality"),
        "professions": [said(f"profession_{place}") for place in range(len(expertise.ratings))],
        "enhanced": _options_from(answers),
        "age": said("age"),
        "starship": {"name": said("starship"), "capabilities": rated("ship_")},
        **{name: bool(said(name)) for name in _SWITCHES},
    }


def _options_from(answers: dict[str, Any]) -> list[dict[str, Any]]:
    options: list[dict[str, Any]] = []
    if answers.get(ADEPT):
        related = [{"name": name} for place in RELATED if (name := answers.get(f"related_{place}"))]
        options.append(
            {"name": "Adept", "technology": answers.get("technology") or None, "professions": related}
        )
    if answers.get(OMNICOMPETENT):
        options.append({"name": "Omnicompetent", "tech": answers.get("omnicompetent_tech")})
    return options + [
        {
            "name": name,
            "tech": answers.get(f"option_tech_{place}"),
            "professions": answers.get(f"option_professions_{place}", []),
        }
        for place in OPTIONS
        if (name := answers.get(f"option_{place}"))
    ]


def answers_for(name: str, traits: Traits) -> dict[str, str]:
    """Every answer, spelt as a browser would send it back."""
    civilization, society = traits.civilization, traits.society
    answers: dict[str, Any] = {field: each.initial for field, each in NineStepsForm.base_fields.items()}
    answers |= {
        "name": name,
        "civilization": civilization.name,
        "civilization_benefit": civilization.benefit,
        "society": society.name,
        "society_value": society.core_value,
        "society_benefit": society.benefit,
        "expertise": traits.expertise,
        "locality": traits.locality,
        "age": traits.age,
        "starship": traits.starship.name,
        **{switch: getattr(traits, switch) for switch in _SWITCHES},
        **{usual.value: chosen for (usual, _), chosen in zip(NEUROFORM_PAIRS, traits.neuroform, strict=True)},
        **{each.value: rating for each, rating in traits.capabilities.items()},
        **{f"ship_{each}": rating for each, rating in traits.starship.capabilities.items()},
        **{f"civilization_value_{place}": each for place, each in enumerate(civilization.core_values, 1)},
        **{f"profession_{place}": each for place, each in enumerate(traits.professions)},
        **_value_answers(traits),
        **_option_answers(traits),
    }
    for place, theme in enumerate(traits.themes):
        answers |= {f"theme_{place}": theme.name, f"descriptor_{place}": theme.descriptor}
    return {field: _as_sent(answer) for field, answer in answers.items()}


def _as_sent(answer: object) -> str:
    if answer is None or answer is False:
        return ""
    return "on" if answer is True else str(answer)


def _value_answers(traits: Traits) -> dict[str, Any]:
    """The Civilization's go in its two places, unnamed, so that renaming one in the first step renames it here."""
    own, *others = traits.core_values
    answers: dict[str, Any] = {
        "value_0": own.name if own.name != SELF_PRESERVATION else "",
        "rating_0": own.rating,
    }
    inherited = dict(enumerate(traits.civilization.core_values, 1))
    placed = {}
    for place, name in inherited.items():
        if (held := traits.core_value(name)) and held in others:
            placed[place] = others.pop(others.index(held))
    for place, held in enumerate(traits.core_values):
        if place in inherited.keys() - placed.keys() and held in others:  # It was reworded.
            placed[place] = others.pop(others.index(held))
    # The rest take the two free places first, and keep their order.
    vacant = [place for place in VALUES[1:] if place not in placed]
    placed |= zip(vacant[-max(2, len(others)) :], others, strict=False)
    answers |= {f"rating_{place}": USUAL_RATING for place in (1, 2) if place not in inherited}
    for place, held in placed.items():
        name = "" if held.name == inherited.get(place) else held.name
        answers |= {f"value_{place}": name, f"rating_{place}": held.rating}
    return answers


def _option_answers(traits: Traits) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    if adept := traits.option(ADEPT):
        answers |= {ADEPT: True, "technology": adept.technology}
        answers |= {f"related_{place}": each.name for place, each in enumerate(adept.professions)}
    if omnicompetent := traits.option(OMNICOMPETENT):
        answers |= {OMNICOMPETENT: True, "omnicompetent_tech": omnicompetent.cost}
    typed = [option for option in traits.enhanced if option.typed]
    for place, option in enumerate(typed):
        answers |= {
            f"option_{place}": option.name,
            f"option_tech_{place}": option.cost,
            f"option_professions_{place}": ", ".join(map(ProfessionsField.spelt, option.professions)),
        }
    return answers
