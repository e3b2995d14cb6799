import uuid
from datetime import date, timedelta

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    """A player: someone with an account, or a guest known only to a browser."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    last_seen = models.DateField(null=True, editable=False, help_text="The last day that a guest was here.")
    # Not hashed, because a guest is shown the same link again and again.
    recovery_key = models.CharField(max_length=43, null=True, blank=True, unique=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_unique_in_any_case", violation_error_message="That username is taken."
            )
        ]

    def __str__(self) -> str:
        return self.username

    @property
    def display_name(self) -> str:
        return (self.first_name or "Guest") if self.is_guest else self.username

    @property
    def expires_on(self) -> date | None:
        """The last day that a guest who stays away is kept. Accounts never expire."""
        if not self.is_guest or self.last_seen is None:
            return None
        return self.last_seen + timedelta(days=settings.GUEST_LIFETIME_DAYS)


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
