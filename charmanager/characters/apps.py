from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "charmanager.characters"

    def ready(self) -> None:
        from charmanager.accounts.guests import on_claim
        from charmanager.characters.lifecycle import hand_over_all

        on_claim(hand_over_all)
