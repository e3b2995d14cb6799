"""Each call here both fetches and authorises. A stranger gets 404; a player who tries a GM's part gets 403."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from charmanager.accounts.models import User
from charmanager.campaigns.models import Campaign, Seat


def seat_of(player: User, campaign_id: UUID, *, lock: bool = False) -> Seat:
    """With its campaign. `lock` holds the campaign until the transaction ends, and must come before any character's."""
    if lock:  # First, so that the seat is read as the last writer left it.
        get_object_or_404(Campaign.objects.select_for_update(no_key=True).only("pk"), pk=campaign_id)
    return get_object_or_404(Seat.objects.select_related("campaign"), campaign_id=campaign_id, user_id=player.pk)


def gm_seat(player: User, campaign_id: UUID, *, lock: bool = False) -> Seat:
    seat = seat_of(player, campaign_id, lock=lock)
    if not seat.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    return seat
