from contextlib import suppress
from typing import Any, cast

from annotated_types import Ge, Le
from django import forms
from django.core import signing
from django.forms.models import model_to_dict
from django.http import QueryDict

from characters.forms import NameField
from characters.games import all_games
from rules import Document
from rules.fields import PITCH_LENGTH, TITLE_LENGTH
from sessions.models import Campaign


class JoinForm(forms.Form):
    name = NameField(
        label="Your name", widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True})
    )


class CampaignForm(forms.Form):
    title = NameField(label="Campaign title", max_length=TITLE_LENGTH)
    name = NameField(label="Your name", widget=forms.TextInput({"autocomplete": "nickname"}))
    game = forms.ChoiceField(widget=forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        game = cast(forms.ChoiceField, self.fields["game"])
        game.choices = [(each.slug, each.title) for each in all_games()]
        game.initial = all_games()[0].slug


class ChangesForm(forms.Form):
    """Carries the values that it was drawn with, so that saving it undoes nothing that was changed elsewhere."""

    drawn_with = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, saved: dict[str, Any], prefix: str | None = None) -> None:
        super().__init__(None if data is None else data.copy(), initial=dict(saved), prefix=prefix)
        self._saved = saved
        with suppress(signing.BadSignature):
            self.initial |= signing.loads(self.data.get(self.add_prefix("drawn_with"), ""), salt=__name__)
        self._remember()

    def _remember(self) -> None:
        signed = self.fields["drawn_with"].initial = signing.dumps(self.initial, salt=__name__)
        self.data[self.add_prefix("drawn_with")] = signed  # type: ignore[index]

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self._saved}

    def clean(self) -> None:
        """Once a clash has been shown, saving again overrules the other change."""
        for name in self._saved.keys() & self.changed_data & self.cleaned_data.keys():
            if self._saved[name] not in (self.initial[name], self.cleaned_data[name]):
                self.add_error(name, "This was changed elsewhere meanwhile. Save again to keep yours.")
                self.initial[name] = self._saved[name]
        self._remember()


class SettingsForm(ChangesForm):
    title = NameField(label="Campaign title", max_length=TITLE_LENGTH)
    pitch = NameField(
        max_length=PITCH_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Anyone with the invite reads this before they take a seat.",
    )
    locked = forms.BooleanField(
        label="Lock the table", required=False, help_text="Nobody new can join, even with the invite."
    )
    players_enter_dice = forms.BooleanField(
        label="Players may enter real dice",
        required=False,
        help_text="The log marks every such roll. The GM always may.",
    )
    guest_games = forms.MultipleChoiceField(
        label="Guests from other games", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, model_to_dict(campaign, list(self.base_fields)))
        visiting = [
            (game.slug, game.visits_as)
            for game in all_games()
            if game.visits_as and game.slug != campaign.game
        ]
        cast(forms.ChoiceField, self.fields["guest_games"]).choices = visiting
        if not visiting:
            del self.fields["guest_games"]


def house_rules_form(current: Document, data: QueryDict | None) -> ChangesForm:
    """Drawn from the game's own declaration: each house rule is a switch or a bounded number."""
    form = ChangesForm(data, current.model_dump(), prefix="rules")
    for name, rule in type(current).model_fields.items():
        if name == "version":
            continue
        label, help_text = rule.title, rule.description or ""
        if rule.annotation is bool:
            form.fields[name] = forms.BooleanField(label=label, help_text=help_text, required=False)
        else:
            bounds: dict[type, Any] = {type(each): each for each in rule.metadata}
            form.fields[name] = forms.IntegerField(
                label=label,
                help_text=help_text,
                required=rule.default is not None,
                min_value=bounds[Ge].ge,
                max_value=bounds[Le].le,
            )
    return form
