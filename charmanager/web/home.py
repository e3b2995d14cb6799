"""What is waiting for a player, for the top of the home page."""

from typing import Any

from charmanager.accounts.models import User
from charmanager.campaigns.models import Seat
from charmanager.characters.access import characters_of
from charmanager.characters.models import Review
from charmanager.encounters.models import Encounter

MOST_LISTED = 6


def waiting_for(player: User) -> dict[str, Any]:
    """List a player's latest characters and campaigns, their running fights, and what a GM asks of them."""
    own = characters_of(player).defer("notes", "description").select_related("campaign").order_by("-updated")
    seats = Seat.objects.filter(user=player, campaign__archived=False).select_related("campaign")
    fights = Encounter.objects.filter(campaign__in=seats.values("campaign"), stage="running", deleted=False)
    asked = own.filter(review=Review.CHANGES_REQUESTED, campaign__reviews_characters=True)
    return {
        "characters": list(own[:MOST_LISTED]),
        "seats": list(seats.order_by("-campaign__updated")[:MOST_LISTED]),
        "fights": list(fights.defer("document").select_related("campaign").order_by("campaign__name")[:MOST_LISTED]),
        "asked_to_change": list(asked[:MOST_LISTED]),
    }
