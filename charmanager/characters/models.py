import json
import uuid
from functools import cached_property, lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from charmanager.campaigns.models import Campaign, RulesVersion
from charmanager.campaigns.rulebook import rulebook
from charmanager.live.notices import announce, topic
from charmanager.operations.models import Event
from charmanager.site.saving import update
from rules.approval import facts_of, strayed
from rules.fight.state import member_key
from rules.figure import UNNAMED, Figure, Infection, Possession, ruleset_of
from rules.ruleset import Ruleset
from rules.schema.values import MAX_NAME

MAX_TEXT = 100 * 1024
REVIEW_FIELDS = ("review", "approved_revision", "approved_facts")
ASKED_FOR_CHANGES = "Asked for changes"
_WHO_MAY_SEE = {"owner", "campaign", "deleted"}
_THE_OWNERS_ALONE = {"share_token", "notes"}


class Review(models.TextChoices):
    DRAFT = "draft", "Draft"
    SUBMITTED = "submitted", "Submitted"
    APPROVED = "approved", "Approved"
    CHANGES_REQUESTED = "changes_requested", "Changes requested"
    CHANGED = "changed", "Changed since approval"  # Worked out, and never stored.


class ApprovalExemption(models.TextChoices):
    """Why a revision in a campaign needs no approval."""

    BY_GM = "gm"
    AWARD = "award"  # Or money to or from the party purse.
    PURCHASE = "purchase"  # With XP by the rules, or from the purse at list price.
    HAND_OVER = "hand_over"  # An item to or from a fellow, the stash or a shop, or shown for what it is.
    ROLL = "roll"  # What an attack or a spell cost or did.
    TIME = "time"  # Days that passed for the party, or the treatment of a disease.


class OwnRules(models.Model):
    """House rules that characters play by outside any campaign. A row never changes."""

    digest = models.CharField(primary_key=True, max_length=64)
    # Text, because PostgreSQL's JSON would put the entries in an order of its own.
    text = models.TextField(help_text="The pack, as JSON.")

    class Meta:
        verbose_name_plural = "own rules"

    def __str__(self) -> str:
        return self.digest


@lru_cache(maxsize=16)
def _read_own_rules(digest: str) -> dict[str, Any]:
    """Load a stored pack. The result is shared between requests, so it must be copied before it is changed."""
    pack: dict[str, Any] = json.loads(OwnRules.objects.get(pk=digest).text)
    return pack


class HoldsFigure(models.Model):
    document = models.JSONField()
    own_rules = models.ForeignKey(OwnRules, null=True, blank=True, on_delete=models.PROTECT)

    class Meta:
        abstract = True

    @property
    def rules_version(self) -> uuid.UUID | None:
        """The campaign's rules that it is read under. A document stored under them holds none of its own."""
        raise NotImplementedError

    @cached_property
    def figure(self) -> Figure:
        stored = Figure.from_stored(self.document)
        if self.rules_version:
            return rulebook(self.rules_version).over(stored)
        return stored.but(house_rules=_read_own_rules(self.own_rules_id)) if self.own_rules_id else stored

    @property
    def ruleset(self) -> Ruleset:
        return rulebook(self.rules_version).ruleset if self.rules_version else ruleset_of(self.figure)


class Character(HoldsFigure):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="characters")
    revision = models.PositiveIntegerField(default=0)
    # Copies of the figure's own, for lists.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    status = models.CharField(max_length=10, default="active")

    description = models.TextField(blank=True)
    notes = models.TextField(blank=True, help_text="Private to the owner.")
    portrait_digest = models.CharField(max_length=16, blank=True)
    share_token = models.CharField(max_length=43, null=True, blank=True, unique=True)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    fight_moved = models.DateTimeField(null=True, blank=True, help_text="Tells its play view to redraw the fight.")
    deleted = models.DateTimeField(null=True, blank=True)

    campaign = models.ForeignKey(Campaign, null=True, blank=True, on_delete=models.PROTECT, related_name="characters")
    review = models.CharField(max_length=20, choices=Review, default=Review.DRAFT)
    approved_revision = models.PositiveIntegerField(null=True, blank=True)
    approved_facts = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or UNNAMED

    def save(self, **options: Any) -> None:
        if fields := options.get("update_fields"):
            update(self, *fields)
        else:
            super().save(**options)
        saved = set(fields or _WHO_MAY_SEE)
        topics = [topic("character", self.pk), *([topic("holder", self.pk)] if saved & _WHO_MAY_SEE else [])]
        is_private = bool(saved & _THE_OWNERS_ALONE) and saved <= {*_THE_OWNERS_ALONE, "updated"}
        if self.campaign and not is_private:
            self.campaign.mark_changed(*topics)
        elif saved != {"share_token"}:
            announce(*topics)

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    def catch_up_with(self, saved: "Character") -> None:
        """Take on what was just saved through a party's copy of this row, all but what is the owner's alone."""
        left_out = _THE_OWNERS_ALONE | saved.get_deferred_fields()
        for field in self._meta.concrete_fields:
            if field.attname not in left_out:
                setattr(self, field.attname, getattr(saved, field.attname))
        self.figure = saved.figure

    @property
    def rules_version(self) -> uuid.UUID | None:
        return self.campaign.rules_id if self.campaign else None

    @property
    def is_reviewed(self) -> bool:
        """Whether it is in a campaign whose GM approves each character."""
        return self.campaign is not None and self.campaign.reviews_characters

    @property
    def strayed(self) -> list[str]:
        """What its player has changed since it was approved, in words."""
        if not (self.approved_facts and self.is_reviewed):
            return []
        return strayed(self.approved_facts, facts_of(self.figure, self.ruleset))

    @cached_property
    def review_state(self) -> Review | None:
        """Where it stands with its GM, or None if nobody reviews it."""
        if not self.is_reviewed:
            return None
        return Review.CHANGED if self.review == Review.APPROVED and self.strayed else Review(self.review)

    @property
    def state_name(self) -> str:
        """The one name that every page gives to how far along it is. Empty if it is simply in play."""
        if self.review_state and self.review_state != Review.DRAFT:
            return self.review_state.label.lower()
        return "being built" if self.figure.starting else "not yet submitted" if self.review_state else ""

    @cached_property
    def requested_changes(self) -> str:
        """What a GM has asked its player to change, until the player submits it again."""
        if self.review != Review.CHANGES_REQUESTED or not self.is_reviewed:
            return ""
        asked = self.review_notes.filter(campaign=self.campaign, deed=ASKED_FOR_CHANGES)
        return asked.order_by("-id").values_list("comment", flat=True).first() or ""

    @property
    def free_edit_began(self) -> Event | None:
        """What switched on the present spell of editing freely."""
        numbers = self.revisions.order_by("-number").values_list("number", flat=True)
        last_off = numbers.exclude(document__has_key="free_edit").first() or 0
        first_on = self.revisions.filter(number__gt=last_off).select_related("event").order_by("number").first()
        return first_on.event if first_on else None

    @property
    def share_path(self) -> str | None:
        return reverse("shared", args=[self.share_token]) if self.share_token else None


class Revision(HoldsFigure):
    """A character as one event left it, and what was done, in the words of that moment."""

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="revisions")
    words = models.TextField()
    undone = models.BooleanField(default=False)
    rules = models.ForeignKey(RulesVersion, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    exemption = models.CharField(max_length=10, choices=ApprovalExemption, blank=True)
    approval_lost = models.JSONField(null=True, help_text="The approved items that it gave up, for an undo to restore.")
    # The ledger.
    xp_change = models.BigIntegerField(default=0)
    money_change = models.DecimalField(max_digits=14, decimal_places=3, default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "number"], name="revisions_are_numbered")]

    def __str__(self) -> str:
        return self.words

    @property
    def rules_version(self) -> uuid.UUID | None:
        return self.rules_id


class Roll(models.Model):
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="rolls", db_index=False)
    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="rolls")
    campaign = models.ForeignKey(Campaign, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    secret = models.BooleanField(default=False, help_text="Seen only by the campaign's GMs.")
    title = models.TextField()
    verdict = models.TextField()
    account = models.TextField()
    succeeded = models.BooleanField()
    damage = models.BigIntegerField(null=True)
    faces = models.JSONField(default=list, help_text="Empty if the total was typed in from real dice.")
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["character", "-id"], name="latest_rolls"),
            models.Index(fields=["campaign", "-id"], name="latest_rolls_at_the_table"),
        ]

    def __str__(self) -> str:
        return f"{self.title}: {self.verdict}"


class ItemSecret(models.Model):
    """What an unidentified or cursed item really is. It goes by lot, and so follows the item from hand to hand."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="item_secrets", db_index=False)
    lot = models.CharField(max_length=64)
    document = models.JSONField()
    disguised = models.BooleanField(default=False, help_text="It passes for something else, and not for a mystery.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "lot"], name="one_secret_to_a_lot")]

    def __str__(self) -> str:
        return f"Secret of {self.lot}"

    @cached_property
    def real(self) -> Possession:
        return Possession.model_validate(self.document)


class HiddenCase(models.Model):
    """A disease that has not shown yet. If its victim leaves the campaign, it waits for their return."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="hidden_cases")
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="hidden_cases")
    companion = models.CharField(max_length=64, blank=True, help_text="Its key, if the victim is a companion.")
    document = models.JSONField()

    def __str__(self) -> str:
        return self.case.name

    @cached_property
    def case(self) -> Infection:
        return Infection.model_validate(self.document)

    @property
    def victim_key(self) -> str:
        """The key that the rules know its victim by, in a fight or as days pass."""
        return member_key(self.character_id.hex, self.companion)


class Portrait(models.Model):
    character = models.OneToOneField(Character, primary_key=True, on_delete=models.CASCADE)
    image = models.BinaryField(help_text="WebP, as we encoded it.")

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"
