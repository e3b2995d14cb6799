from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "charmanager.operations"

    def ready(self) -> None:
        from charmanager.accounts.guests import on_claim
        from charmanager.operations.once import hand_over_authorship

        on_claim(hand_over_authorship)
