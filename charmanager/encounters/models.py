import uuid

from django.db import models
from django.utils import timezone

from charmanager.campaigns.models import Campaign
from charmanager.operations.models import Event
from charmanager.site.addresses import address
from rules.schema.values import MAX_NAME


class Encounter(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=MAX_NAME, help_text="Seen by the GMs alone, since it may name what lies ahead.")
    document = models.JSONField(help_text="A `rules.fight.state.Fight`.")
    # Copies of the document's own, for lists.
    stage = models.CharField(max_length=10, default="prepared")
    turn = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    deleted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("encounters:tracker", self.campaign_id, self.pk)


class Step(models.Model):
    """One thing that happened in a fight. What it did to characters is in its event's revisions."""

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="steps", db_index=False)
    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="steps")
    turn = models.PositiveIntegerField()
    words = models.TextField()
    public_words = models.TextField(blank=True, help_text="As the players were told it.")
    workings = models.JSONField(default=list, help_text="Each number's title, total and lines, for the GMs.")
    # Only the parts of the fight that differ. Null for a step that cannot be undone.
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["encounter", "-id"], name="latest_steps")]

    def __str__(self) -> str:
        return self.words
