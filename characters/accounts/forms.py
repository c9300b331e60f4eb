from typing import Any, cast

from django.contrib.auth.forms import BaseUserCreationForm
from django.db import IntegrityError

from characters.models import Person

USERNAME_TAKEN = "Someone here already has that username. Choose another, or log in if it is yours."


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    """Turns a guest into an account, with everything that they have."""

    class Meta(BaseUserCreationForm.Meta):
        model = Person
        error_messages = {"username": {"unique": USERNAME_TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].required = True
        self.fields["username"].widget.attrs.pop("autofocus")
        self.fields[
            "password1"
        ].help_text = "At least 8 characters. Nobody can mail you a reset, so keep it safe."
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).casefold()

    def make_the_account(self) -> Person | None:
        """None, with an error on the form, if another request got there first."""
        # A link that skips the password would undo the point of having one.
        self.instance.device_key = None
        try:
            with self.instance.held() as person:
                if person.is_guest:
                    return cast(Person, self.save())
            self.add_error(None, "You have just added a password on another device. Log in with that.")
        except IntegrityError:
            self.add_error("username", USERNAME_TAKEN)
        return None
