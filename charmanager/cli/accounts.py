"""`token` and `reset-link`. Each prints its result alone on standard output, for scripts to read."""

import sys

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from charmanager.accounts.links import password_reset_path
from charmanager.accounts.management.arguments import named_user
from charmanager.accounts.models import ApiToken, User, fold_username
from charmanager.accounts.tokens import issue_token

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def print_token(username: str, name: str, *, create: bool) -> None:
    _validate(ApiToken, "name", name, label="token name")
    clean_username = _clean_username(username)
    if create and not User.objects.named(username):
        User.objects.get_or_create(
            folded_username=fold_username(username),
            defaults={"username": clean_username, "password": make_password(None)},
        )
    print(issue_token(_account(username, hint=" Add --create to make it."), name))


def print_reset_link(username: str) -> None:
    user = _account(username)
    if not settings.PUBLIC_URL:
        print(f"CHARMANAGER_URL is not set; replace {DEFAULT_ADDRESS} if the site is elsewhere.", file=sys.stderr)
    print(f"{settings.PUBLIC_URL or DEFAULT_ADDRESS}{password_reset_path(user)}")


def _account(username: str, hint: str = "") -> User:
    _clean_username(username)
    user = named_user(username, hint)
    if user.is_guest:
        raise CommandError(f"{username} is a guest, and has no account. See `charmanager recovery-link`.")
    if not user.is_active:
        raise CommandError(f"The account {user.username} is switched off. Make it active in the admin first.")
    return user


def _clean_username(username: str) -> str:
    username = User.normalize_username(username)
    _validate(User, "username", username, label="username")
    return username


def _validate(model: type[User | ApiToken], field: str, value: str, label: str) -> None:
    try:
        model._meta.get_field(field).clean(value, None)  # type: ignore[union-attr]  # Never a relation.
    except ValidationError as error:
        raise CommandError(f"{value!r} can't be a {label}. {' '.join(error.messages)}") from None
