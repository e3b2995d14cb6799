import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.figure import Figure, ruleset_of
from rules.ruleset import Ruleset
from rules.schema.values import MAX_NAME

MAX_TEXT = 100 * 1024
UNNAMED = "Unnamed character"


class HoldsFigure(models.Model):
    document = models.JSONField()

    class Meta:
        abstract = True

    @cached_property
    def figure(self) -> Figure:
        return Figure.from_stored(self.document)

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.figure)


class Character(HoldsFigure):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="characters")
    revision = models.PositiveIntegerField(default=0)
    # Copies of the figure's own, for lists.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    status = models.CharField(max_length=10, default="active")

    description = models.TextField(blank=True)
    notes = models.TextField(blank=True, help_text="Private to the owner.")
    recent_hits = models.PositiveIntegerField(default=0, help_text="Taken in the play view since last acting.")
    portrait_digest = models.CharField(max_length=16, blank=True)
    share_token = models.CharField(max_length=43, null=True, blank=True, unique=True)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or UNNAMED

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def share_path(self) -> str | None:
        return reverse("shared", args=[self.share_token]) if self.share_token else None


class Operation(models.Model):
    """One request to write, by one person. All that it changed was changed in one transaction."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    author_name = models.CharField(max_length=150)
    what = models.CharField(max_length=40)
    key = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001 - NULLs never clash.
    request_digest = models.CharField(max_length=64, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "key"], name="an_operation_counts_once")]

    def __str__(self) -> str:
        return f"{self.what} by {self.author_name}"


class Revision(HoldsFigure):
    """A character as one operation left it, and what was done, in the words of that moment."""

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    operation = models.ForeignKey(Operation, on_delete=models.PROTECT, related_name="revisions")
    words = models.TextField()
    undone = models.BooleanField(default=False)
    # The ledger.
    xp_change = models.BigIntegerField(default=0)
    money_change = models.DecimalField(max_digits=14, decimal_places=3, default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "number"], name="revisions_are_numbered")]

    def __str__(self) -> str:
        return self.words


class Roll(models.Model):
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="rolls", db_index=False)
    operation = models.ForeignKey(Operation, on_delete=models.PROTECT, related_name="rolls")
    title = models.TextField()
    verdict = models.TextField()
    account = models.TextField()
    succeeded = models.BooleanField()
    damage = models.BigIntegerField(null=True)
    faces = models.JSONField(default=list, help_text="Empty if the total was typed in from real dice.")

    class Meta:
        indexes = [models.Index(fields=["character", "-id"], name="latest_rolls")]

    def __str__(self) -> str:
        return f"{self.title}: {self.verdict}"


class Portrait(models.Model):
    character = models.OneToOneField(Character, primary_key=True, on_delete=models.CASCADE)
    image = models.BinaryField(help_text="WebP, as we encoded it.")

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"
