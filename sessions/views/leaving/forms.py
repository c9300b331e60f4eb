from typing import Any

from django import forms

from characters.models import Person
from sessions.journal.folding import fold


class TypeToConfirm(forms.Form):
    """For what can't be taken back."""

    confirm = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, words: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._words = words
        self.fields["confirm"].label = f"Type “{words}” to confirm"

    def clean_confirm(self) -> None:
        if fold(self.cleaned_data["confirm"]).split() != fold(self._words).split():
            raise forms.ValidationError(f"That is not “{self._words}”, so nothing is deleted.")


class PasswordToConfirm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, person: Person, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._person = person

    def clean_password(self) -> None:
        if not self._person.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password, so nothing is deleted.")
