import unicodedata
import uuid
from datetime import date, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth_models
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.dispatch import Signal

MAX_FOLDED_USERNAME = 450

password_replaced = Signal()
"""Sent with `user`, inside the transaction that saves a new password. Revoke here whatever the old one could make."""


def fold_username(username: str) -> str:
    """Return the form in which usernames are compared. Done in Python, as SQLite knows the case of ASCII only."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())
    return folded[:MAX_FOLDED_USERNAME]


class UserManager(auth_models.UserManager["User"]):
    def named(self, username: str) -> list["User"]:
        """Find the users that a typed name can mean: the one spelt exactly so, or else those who differ in case."""
        alike = list(self.filter(folded_username=fold_username(username)).order_by("namesake"))
        return [user for user in alike if user.username == username] or alike

    def get_by_natural_key(self, username: str | None) -> "User":
        """Find a user in any case. `createsuperuser` asks this whether a name is taken."""
        if users := self.named(username or ""):
            return users[0]
        raise self.model.DoesNotExist


class User(auth_models.AbstractUser):
    """A player: someone with an account, or a guest known only to a browser."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    folded_username = models.CharField(max_length=MAX_FOLDED_USERNAME, editable=False)
    # Always 0 for a new name. Older data can hold both "Élodie" and "élodie", who keep their names and are numbered.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    last_seen = models.DateField(null=True, editable=False, help_text="The last day that a guest was here.")
    # Not hashed, because a guest is shown the same link again and again.
    recovery_key = models.CharField(max_length=43, null=True, blank=True, unique=True, editable=False)

    _password: str | None

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folded_username", "namesake"], name="folded_username_unique")]

    def __str__(self) -> str:
        return self.username

    def save(self, **options: Any) -> None:
        """Save the user. A new password revokes their API tokens, whichever page or command it came from."""
        if (folded := fold_username(self.username)) != self.folded_username:
            self.folded_username, self.namesake = folded, 0
            if "username" in (fields := options.get("update_fields") or ()):
                options["update_fields"] = [*fields, "folded_username", "namesake"]
        # Django sets `_password` for a new password, and not when it only rehashes the old one.
        if self._state.adding or self._password is None:
            super().save(**options)
            return
        with transaction.atomic():
            super().save(**options)
            self.api_tokens.all().delete()
            password_replaced.send(User, user=self)

    def clean(self) -> None:
        super().clean()
        folded = fold_username(self.username or "")  # The admin's form leaves None for a name that it has refused.
        if folded != self.folded_username and User.objects.filter(folded_username=folded).exists():
            raise ValidationError({"username": "That username is taken."})

    @property
    def display_name(self) -> str:
        return (self.first_name or "Guest") if self.is_guest else self.username

    @property
    def expires_on(self) -> date | None:
        """The day until which a guest who stays away is sure to be kept. Accounts never expire."""
        if not self.is_guest or self.last_seen is None:
            return None
        return self.last_seen + timedelta(days=settings.GUEST_LIFETIME_DAYS)


class OpenDay(models.Model):
    """A day on which a guest used the site, and so any guest could have. Only these count towards expiry."""

    day = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return self.day.isoformat()


class ApiToken(models.Model):
    """Only the token's digest is kept, so a copy of the database lets nobody in."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name


class LimitCounter(models.Model):
    """The table behind the default cache, which counts sign-in attempts and new guests. A model, so it is migrated."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
