from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from rules.fields import LINE_LENGTH, NAME_LENGTH, on_one_line, without_control_characters


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH, **kwargs})

    def to_python(self, value: Any) -> str:
        try:
            return on_one_line(without_control_characters(super().to_python(value) or ""))
        except ValueError as fault:
            raise forms.ValidationError(f"That {fault}.") from None


class LinesField(forms.Field):
    """A short list: one item to a line. An item may hold any punctuation."""

    widget = forms.Textarea({"rows": 2})

    def __init__(self, most: int, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.most = most

    def to_python(self, value: Any) -> list[str]:
        items = [item for item in map(NameField().to_python, (value or "").splitlines()) if item]
        if len(items) > self.most:
            raise forms.ValidationError(f"There can be {self.most} at most, and this lists {len(items)}.")
        if any(len(item) > LINE_LENGTH for item in items):
            raise forms.ValidationError(f"Each is limited to {LINE_LENGTH} characters.")
        return items


def as_lines(items: list[str]) -> str:
    return "".join(f"{item}\n" for item in items)
