"""Each call here both fetches and authorises. A stranger gets 404; a player who tries a GM's part gets 403."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from charmanager.accounts.models import User
from charmanager.campaigns.models import Campaign, LostSeat, Seat
from charmanager.site.refusals import Gone


def seat_of(player: User, campaign_id: UUID, *, lock: bool = False) -> Seat:
    """With its campaign. `lock` holds the campaign until the transaction ends, and must come before any character's."""
    if lock:  # First, so that the seat is read as the last writer left it.
        get_object_or_404(Campaign.objects.select_for_update(no_key=True).only("pk"), pk=campaign_id)
    try:
        return Seat.objects.select_related("campaign").get(campaign_id=campaign_id, user_id=player.pk)
    except Seat.DoesNotExist:
        raise no_seat(player, campaign_id) from None


def no_seat(player: User, campaign_id: UUID) -> Http404:
    """Only someone who has lost a seat there is told why."""
    lost = LostSeat.objects.filter(campaign_id=campaign_id, user_id=player.pk).order_by("created").last()
    return Gone("You no longer have a seat here", lost.words) if lost else Http404()


def gm_seat(player: User, campaign_id: UUID, *, lock: bool = False) -> Seat:
    seat = seat_of(player, campaign_id, lock=lock)
    if not seat.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    return seat
