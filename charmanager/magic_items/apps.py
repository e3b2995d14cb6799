from django.apps import AppConfig
from django.db.models.signals import post_migrate


class MagicItemsConfig(AppConfig):
    name = "charmanager.magic_items"

    def ready(self) -> None:
        from charmanager.magic_items.loading import load_built_in

        post_migrate.connect(load_built_in, sender=self)
