from django.apps import AppConfig
from django.db.models.signals import post_migrate


class BestiaryConfig(AppConfig):
    name = "charmanager.bestiary"

    def ready(self) -> None:
        from charmanager.bestiary.loading import load_built_in

        post_migrate.connect(load_built_in, sender=self)
