from django.apps import AppConfig
from django.db.models import Q


class CampaignsConfig(AppConfig):
    name = "charmanager.campaigns"

    def ready(self) -> None:
        from charmanager.accounts.guests import keep_guests, on_claim
        from charmanager.campaigns.members import hand_over_seats

        on_claim(hand_over_seats)
        keep_guests(Q(seats__isnull=False))
