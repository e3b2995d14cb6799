from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class MagicItemsConfig(AppConfig):
    name = "charmanager.magic_items"

    def ready(self) -> None:
        from charmanager.magic_items.loading import load_built_in
        from charmanager.magic_items.weights import convert_campaign_weights

        post_migrate.connect(load_built_in, sender=self)
        post_save.connect(convert_campaign_weights, sender="campaigns.RulesVersion")
