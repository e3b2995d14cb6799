from django.apps import AppConfig
from django.db.models import Q
from django.db.models.signals import post_delete, post_save


class CampaignsConfig(AppConfig):
    name = "charmanager.campaigns"

    def ready(self) -> None:
        from charmanager.accounts.guests import keep_guests, on_claim
        from charmanager.campaigns.members import hand_over_seats, seat_changed

        on_claim(hand_over_seats)
        keep_guests(Q(seats__isnull=False))
        post_save.connect(seat_changed, sender="campaigns.Seat")
        post_delete.connect(seat_changed, sender="campaigns.Seat")
