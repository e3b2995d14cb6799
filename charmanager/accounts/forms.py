"""The account forms. Most are allauth's, with one-line hints in place of its lists, links and placeholders."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.http import QueryDict

from charmanager.accounts.guest_cookies import RECOVERY_KEY
from charmanager.accounts.mail import set_mail_address
from charmanager.accounts.models import User
from charmanager.site.fields import PlainForm, Text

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
    def validate_unique_email(self, value: str) -> str:
        """Let accounts share an address. None is verified, so a refusal would let anyone block or look up another's."""
        return value


class ChangePasswordForm(PlainFields, allauth_forms.ChangePasswordForm):
    pass


class ResetPasswordKeyForm(PlainFields, allauth_forms.ResetPasswordKeyForm):
    """Sets a new password. It also shows the mail address, since whoever knew the old password could have set it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user and self.user.email:
            self.fields["remove_email"] = forms.BooleanField(
                label=f"Remove the mail address {self.user.email}",
                help_text="Tick this if it is not yours: whoever reads its mail can reset your password.",
                required=False,
            )

    def save(self) -> None:
        if self.cleaned_data.get("remove_email"):
            set_mail_address(self.user, "")
        super().save()


class SetPasswordForm(PlainFields, allauth_forms.SetPasswordForm):
    pass


class MailAddressForm(PlainForm):
    """Sets or removes the address. It asks for the password, because the address can be used to reset it."""

    email = forms.EmailField(label="Mail address", max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user
        self.is_removal = "remove" in self.data
        self.fields["email"].required = not self.is_removal

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing was changed.")

    def save(self) -> None:
        set_mail_address(self.user, "" if self.is_removal else self.cleaned_data["email"])


class RecoveryLinkForm(PlainForm):
    """Takes a recovery link whatever its host, since the site may have had another address when it was saved."""

    link = Text("Your recovery link", 500, help_text="It works here even if it no longer opens by itself.")

    def clean_link(self) -> User:
        keys = RECOVERY_KEY.findall(self.cleaned_data["link"])
        guest = User.objects.filter(recovery_key__in=keys, is_guest=True, is_active=True).first()
        if guest is None:
            raise forms.ValidationError(
                "No guest here has that link. Check that it is whole. If you have signed up since, sign in instead."
            )
        return guest
