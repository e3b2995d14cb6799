"""allauth's forms, with one-line hints in place of its lists and links, and no placeholders that repeat a label."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms

HINTS = {
    "username": "Letters, digits and . _ - with no spaces. Other players see it.",
    "email": "Only used if you forget your password.",
    "password1": "At least 8 characters.",
}


class PlainFields(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label = str(field.label).capitalize()
            field.help_text = HINTS.get(name, "")


class LoginForm(PlainFields, allauth_forms.LoginForm):
    pass


class SignupForm(PlainFields, allauth_forms.SignupForm):
    pass


class ChangePasswordForm(PlainFields, allauth_forms.ChangePasswordForm):
    pass


class ResetPasswordKeyForm(PlainFields, allauth_forms.ResetPasswordKeyForm):
    pass


class SetPasswordForm(PlainFields, allauth_forms.SetPasswordForm):
    pass
