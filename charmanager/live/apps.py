from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, post_save


class LiveConfig(AppConfig):
    name = "charmanager.live"

    def ready(self) -> None:
        from charmanager.live.notices import account_changed, session_ended

        post_save.connect(account_changed, sender=settings.AUTH_USER_MODEL)
        post_delete.connect(account_changed, sender=settings.AUTH_USER_MODEL)
        post_delete.connect(session_ended, sender="sessions.Session")
