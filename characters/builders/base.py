from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from characters.builders.rules_editor import RulesEditor
from rules import Character, Dice, NewCharacter
from rules.contract import AnyGame
from rules.play import Tables

WHOLE = "whole"
"""The step that rolls everything still open, and finishes."""

_LONGEST_ANSWER = 20_000
_MOST_TICKS = 50


class Builder(ABC):
    """Walks one person through making a character.

    `draft` is plain JSON. Its `answers` are what they typed, right or wrong; its `rolls` are the server's own
    record, which no request can write.
    """

    game: ClassVar[AnyGame]
    form_class: ClassVar[type[forms.Form]]
    rules_editor: ClassVar[type[RulesEditor] | None] = None

    def __init__(
        self, draft: dict[str, Any], tables: Tables, dice: Dice, revising: Character[Any] | None = None
    ) -> None:
        self.answers: dict[str, Any] = draft.get("answers", {})
        self.rolls: dict[str, Any] = draft.get("rolls", {})
        self.tables = tables
        self.dice = dice
        self.revising = revising

    @property
    def draft(self) -> dict[str, Any]:
        return {"answers": self.answers, "rolls": self.rolls}

    def take(self, posted: QueryDict) -> None:
        for name, field in self.form().fields.items():
            # A sent form ends its lines differently from a saved draft, and that must not look like an edit.
            typed = posted.getlist(name)[:_MOST_TICKS]
            values = [value[:_LONGEST_ANSWER].replace("\r\n", "\n") for value in typed]
            self.answers[name] = (
                values if isinstance(field, forms.MultipleChoiceField) else "".join(values[-1:])
            )

    def form(self) -> forms.Form:
        """As they left it, with no complaints yet."""
        return self.tailor(self.form_class(initial=self.answers))

    def bound_form(self) -> forms.Form:
        defaults = {name: field.initial for name, field in self.form_class.base_fields.items()}
        return self.tailor(self.form_class(defaults | self.answers))

    def valid_answers(self) -> dict[str, Any]:
        """Those that could go on a sheet already."""
        form = self.bound_form()
        form.is_valid()
        return form.cleaned_data

    def tailor(self, form: forms.Form) -> forms.Form:
        """Fit the form's choices to the campaign's tables and to the answers so far."""
        return form

    def rows(self, form: forms.Form) -> dict[str, list[Any]]:
        """The form's repeated fields, grouped for the page to loop over."""
        return {}

    @abstractmethod
    def roll(self, step: str) -> None:
        """Answer a step by dice. For `WHOLE`, answer every step that has no answer yet."""

    @abstractmethod
    def preview(self) -> object:
        """For the live sheet beside the form."""

    @abstractmethod
    def create(self, answers: dict[str, Any]) -> NewCharacter[Any]:
        """The character, from a valid form's cleaned data. May refuse, naming a field."""

    def character_fields(self, answers: dict[str, Any]) -> dict[str, Any]:
        """For a revisable game: a valid form's cleaned data, as the API would be sent it."""
        raise NotImplementedError

    @classmethod
    def answers_of(cls, character: Character[Any]) -> dict[str, Any]:
        """For a revisable game: every answer that would build this character, spelt as a browser sends it."""
        raise NotImplementedError

    def pick(self, options: Sequence[Any]) -> Any:
        return options[self.dice.roll(1, len(options))[0] - 1]
