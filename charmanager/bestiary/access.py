"""Who sees which creatures. A campaign's own are for its GMs until revealed; the built-in ones are for anyone."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from charmanager.bestiary.models import Creature
from charmanager.campaigns.models import Campaign, Seat
from charmanager.campaigns.rulebook import rulebook
from rules.ruleset import Ruleset


def built_in(ruleset: Ruleset | None = None) -> QuerySet[Creature]:
    """Those that these rules have, or all of them."""
    rows = Creature.objects.filter(campaign=None, deleted=False).order_by("name")
    return rows.filter(entry__in=[entry.id for entry in ruleset.creatures]) if ruleset else rows


def creatures_for(campaign: Campaign) -> QuerySet[Creature]:
    """All that a GM can use: the built-in ones that the campaign's packs have, and its own."""
    entries = [entry.id for entry in rulebook(campaign.rules_id).ruleset.creatures]
    here = Q(campaign=campaign) | Q(campaign=None, entry__in=entries)
    return Creature.objects.filter(here, deleted=False).order_by("name", "pk")


def seen_from(seat: Seat) -> QuerySet[Creature]:
    rows = creatures_for(seat.campaign)
    return rows if seat.is_gm else rows.filter(revealed=True)


def own_creature(gm: Seat, creature_id: UUID) -> Creature:
    """Deleted or not, for a seat that is known to be a GM's."""
    return get_object_or_404(Creature, campaign_id=gm.campaign_id, pk=creature_id)
