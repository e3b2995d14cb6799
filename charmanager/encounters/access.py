"""A GM has every fight of the campaign. A player has those that have begun."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from charmanager.campaigns.models import Seat
from charmanager.encounters.models import Encounter


def encounters_for(seat: Seat) -> QuerySet[Encounter]:
    fights = seat.campaign.encounters.filter(deleted=False)
    return fights if seat.is_gm else fights.filter(turn__gt=0)


def encounter_for(seat: Seat, encounter_id: UUID) -> Encounter:
    return get_object_or_404(encounters_for(seat), pk=encounter_id)
