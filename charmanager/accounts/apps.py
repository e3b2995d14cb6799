from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "charmanager.accounts"

    def ready(self) -> None:
        from charmanager.accounts.guests import claim_on_sign_in

        # The one point that every way of signing in passes through.
        user_logged_in.connect(claim_on_sign_in)
