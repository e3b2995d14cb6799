from django.apps import AppConfig


class PartyConfig(AppConfig):
    name = "charmanager.party"

    def ready(self) -> None:
        from charmanager.accounts.models import password_replaced
        from charmanager.party.receivers import cancel_claims_of

        password_replaced.connect(cancel_claims_of)
