from typing import Any, cast

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm, UsernameField
from django.db import IntegrityError

from characters.accounts import private_links
from characters.forms import NameField
from characters.models import Person
from rules import NotYourRole
from rules.fields import NAME_LENGTH

USERNAME_TAKEN = "Someone here already has that username. Choose another, or log in if it is yours."
_ABOUT_PASSWORDS = "At least 8 characters. Nobody can mail you a reset, so keep it safe."
_WRONG_PASSWORD = "That is not your current password."


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    """Turns a guest into an account, with everything that they have."""

    class Meta(BaseUserCreationForm.Meta):
        model = Person
        error_messages = {"username": {"unique": USERNAME_TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].required = True
        self.fields["username"].widget.attrs.pop("autofocus")
        self.fields["password1"].help_text = _ABOUT_PASSWORDS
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


class NameForm(forms.Form):
    name = NameField(
        label="Your name",
        widget=forms.TextInput({"autocomplete": "nickname"}),
        help_text="It changes too at each table where you go by it.",
    )


class UsernameForm(forms.Form):
    """It asks for the password, because whoever changes a username can lock its owner out."""

    username = UsernameField(label="New username", max_length=NAME_LENGTH)
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, person: Person, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.person = person

    def clean_password(self) -> None:
        if not self.person.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_WRONG_PASSWORD)

    def change(self) -> bool:
        try:
            with self.person.held() as person:
                person.username = self.cleaned_data["username"].casefold()
                person.save(update_fields=["username"])
        except IntegrityError:
            self.add_error("username", "Someone here already has that username. Choose another.")
        return not self.errors


class PasswordForm(PasswordChangeForm):
    error_messages = {**PasswordChangeForm.error_messages, "password_incorrect": _WRONG_PASSWORD}
    user: Person

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].label = "Current password"
        self.fields["old_password"].widget.attrs.pop("autofocus")
        self.fields["new_password1"].help_text = _ABOUT_PASSWORDS
        self.fields["new_password2"].help_text = ""

    def change(self) -> Person:
        known = self.user.password
        self.save(commit=False)  # Hashing is slow, so it comes before the lock.
        with self.user.held() as person:
            if person.password != known:
                raise NotYourRole("Your password has just been changed on another device. Log in with that.")
            self.user.save(update_fields=["password"])
        return self.user


class PastedLinkForm(forms.Form):
    link = forms.CharField(
        label="Your private link",
        max_length=private_links.LONGEST_PASTE,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
        help_text="It is on the “Me” page of a device that you played on. An old address in it does no harm.",
    )
    guest: Person

    def clean_link(self) -> None:
        pasted = self.cleaned_data["link"]
        if guest := private_links.guest_of(pasted):
            self.guest = guest
        elif "continue/" in private_links.unwrapped(pasted):
            raise forms.ValidationError(
                "That link lets nobody in here. It may be cut short, or from another server. "
                "A link also ends when you replace it or add a password."
            )
        elif "/join/" in private_links.unwrapped(pasted):
            raise forms.ValidationError("That is an invite. Your private link has “/continue/” in it.")
        else:
            raise forms.ValidationError("That is not a private link. Yours has “/continue/” in it.")
