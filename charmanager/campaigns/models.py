import secrets
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone

from charmanager.campaigns.markdown import to_html
from charmanager.live.notices import announce, topic
from charmanager.site.addresses import address
from charmanager.site.saving import update
from charmanager.site.search import searchable
from rules.schema.values import MAX_NAME

MAX_SEAT_NAME = 60
LOST_SEAT_IS_NEWS_FOR = timedelta(days=30)


def new_token() -> str:
    return secrets.token_urlsafe(15)


class _Marks(NamedTuple):
    times: set[str]
    topics: set[str]


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    # No constraint, because a campaign and its first rules point at each other.
    rules = models.ForeignKey("RulesVersion", on_delete=models.DO_NOTHING, db_constraint=False, related_name="+")
    invite_code = models.CharField(max_length=43, unique=True, default=new_token)
    party_token = models.CharField(max_length=43, null=True, blank=True, unique=True)
    purse = models.DecimalField(max_digits=14, decimal_places=3, default=0)
    day = models.PositiveIntegerField(default=0, help_text="The days that have passed in the game.")
    reviews_characters = models.BooleanField(default=True, help_text="Whether a GM approves each character.")
    archived = models.BooleanField(default=False, help_text="It is listed apart, and takes no new players.")
    updated_in_secret = models.DateTimeField(null=True, blank=True, help_text="Tells only GMs' pages to redraw.")
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(auto_now=True, help_text="Tells everyone's live pages to redraw.")

    _marks: _Marks | None = None

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        super().save(**options)
        announce(topic("campaign", self.pk))

    def get_absolute_url(self) -> str:
        return address("campaigns:journal", self.pk)

    def mark_changed(self, *also: str, in_secret: bool = False) -> None:
        """Have its live pages redraw: everyone's, or only the GMs'. `also` is more topics to announce."""
        field = "updated_in_secret" if in_secret else "updated"
        setattr(self, field, timezone.now())
        with self.changing() as marks:
            marks.times.add(field)
            marks.topics.update([topic("secrets" if in_secret else "campaign", self.pk), *also])

    @contextmanager
    def changing(self) -> Iterator[_Marks]:
        """Gather the calls of `mark_changed`, and save them as one at the end."""
        if self._marks:
            yield self._marks
            return
        self._marks = marks = _Marks(set(), set())
        try:
            yield marks
        finally:
            self._marks = None
        if marks.times:
            update(self, *sorted(marks.times))
            announce(*sorted(marks.topics))


class Seat(models.Model):
    """One person's membership of one campaign."""

    class Role(models.TextChoices):
        PLAYER = "player", "Player"
        CO_GM = "co-gm", "Co-GM"
        GM = "gm", "GM"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="seats", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    name = models.CharField(max_length=MAX_SEAT_NAME)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(role="gm"), name="one_head_gm"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role != self.Role.PLAYER

    @property
    def is_head(self) -> bool:
        return self.role == self.Role.GM


class LostSeats(models.Manager["LostSeat"]):
    def recent(self) -> models.QuerySet["LostSeat"]:
        return self.filter(created__gt=timezone.now() - LOST_SEAT_IS_NEWS_FOR).order_by("created")


class LostSeat(models.Model):
    """What to tell someone whose seat was ended or claimed by another, until they sit down again."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="lost_seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="lost_seats")
    words = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    objects = LostSeats()

    def __str__(self) -> str:
        return self.words


class RulesVersion(models.Model):
    """A campaign's rules as one save left them. A row never changes, so any process may cache it by its id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    packs = models.JSONField()
    # Text, because PostgreSQL's JSON would put the entries in an order of its own.
    house_rules = models.TextField(help_text="The campaign's own pack, as JSON.")
    words = models.TextField()
    event = models.ForeignKey("operations.Event", on_delete=models.PROTECT, related_name="versions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="rules_are_numbered")]

    def __str__(self) -> str:
        return self.words


class Writing(models.Model):
    """A text in Markdown: the description, or a journal entry."""

    class Kind(models.TextChoices):
        DESCRIPTION = "description", "Description"
        JOURNAL = "journal", "Journal entry"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="writings")
    kind = models.CharField(max_length=12, choices=Kind)
    title = models.CharField(max_length=MAX_NAME, blank=True)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True, editable=False, help_text="The text, drawn and sanitised on saving.")
    search_text = models.TextField(blank=True, editable=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    author_name = models.CharField(max_length=150)
    edits = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    deleted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title or self.get_kind_display()

    def save(self, **options: Any) -> None:
        """Save it, drawing its text if that is among what is saved."""
        fields = options.get("update_fields")
        if fields is None or "text" in fields:
            self.draw()
            options["update_fields"] = fields and [*fields, "html", "search_text"]
        super().save(**options)

    def draw(self) -> None:
        self.html, self.search_text = to_html(self.text), searchable(f"{self.title} {self.text}")
