from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete


class CharactersConfig(AppConfig):
    name = "charmanager.characters"

    def ready(self) -> None:
        from charmanager.accounts.guests import on_claim
        from charmanager.characters.lifecycle import hand_over_all
        from charmanager.characters.own_rules import delete_unused_own_rules

        on_claim(hand_over_all)
        post_delete.connect(delete_unused_own_rules, sender=settings.AUTH_USER_MODEL)
