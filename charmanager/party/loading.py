"""Loading a campaign's characters for the rules to act on, and saving what became of them."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from charmanager.campaigns.models import Campaign
from charmanager.characters.models import Character, ItemSecret
from charmanager.characters.operations import revise
from charmanager.characters.secrets import secrets_near, truths_of
from charmanager.operations.models import Event
from charmanager.party.members import members_among
from charmanager.site.queries import compiled
from rules.changes.base import Changed
from rules.figure import Figure
from rules.magic.truth import Truth


class Party(dict[str, Character]):
    """Characters in order of creation, by the key that the rules know them by."""

    @classmethod
    def of(cls, *characters: Character) -> "Party":
        return cls((each.pk.hex, each) for each in sorted(characters, key=lambda each: each.created))

    def copy_in(self, campaign: Campaign) -> "Party":
        """Return a copy that can be changed, whose characters point at this instance of their campaign."""
        party = Party((key, copy(each)) for key, each in self.items())
        party._secrets = self._secrets
        for each in party.values():
            each.campaign = campaign
        return party

    @property
    def figures(self) -> dict[str, Figure]:
        return {key: each.figure for key, each in self.items()}

    @cached_property
    def _secrets(self) -> list[ItemSecret]:
        return secrets_near(self.values())

    def truths(self) -> dict[str, Truth]:
        """Return what their secret items really are."""
        return {pk.hex: truth for pk, truth in truths_of(self.values(), self._secrets).items()}

    def save(self, figures: Mapping[str, Figure], words: Callable[[str], str], during: Event, exemption: str) -> None:
        """Give each whose figure has changed a revision, with the words for its key. They must be locked."""
        for key, figure in figures.items():
            if figure != self[key].figure:
                revise(self[key], Changed(figure, words(key)), during, exemption=exemption)


def load_party(campaign: Campaign, *, lock: bool = False) -> Party:
    characters = _members(campaign.pk, lock)
    for each in characters:
        each.campaign = campaign
    return Party.of(*characters)


@compiled
def _members(campaign_id: UUID, lock: bool) -> QuerySet[Character]:
    members = members_among(Character.objects.filter(campaign=campaign_id)).order_by("pk")
    return members.select_for_update() if lock else members
