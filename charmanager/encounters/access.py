"""A GM has every fight of the campaign. A player has those that have begun."""

from uuid import UUID

from django.db.models import QuerySet

from charmanager.campaigns.models import Seat
from charmanager.encounters.models import Encounter
from charmanager.site.queries import compiled, first_or_404


def encounters_for(seat: Seat) -> QuerySet[Encounter]:
    return _open_to(seat.campaign_id, seat.is_gm)


def encounter_for(seat: Seat, encounter_id: UUID) -> Encounter:
    encounter = first_or_404(_find_encounter(seat.campaign_id, seat.is_gm, encounter_id))
    encounter.campaign = seat.campaign
    return encounter


def _open_to(campaign_id: UUID, is_gm: bool) -> QuerySet[Encounter]:
    fights = Encounter.objects.filter(campaign=campaign_id, deleted=False)
    return fights if is_gm else fights.filter(turn__gt=0)


@compiled
def _find_encounter(campaign_id: UUID, is_gm: bool, encounter_id: UUID) -> QuerySet[Encounter]:
    return _open_to(campaign_id, is_gm).filter(pk=encounter_id)
