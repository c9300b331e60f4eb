from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from rules.fields import NAME_LENGTH, on_one_line, without_control_characters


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
