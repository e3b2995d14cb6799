"""The one file here that knows Django: a broken pack stops the server at start-up, not a player's request."""

from django.apps import AppConfig
from django.core.exceptions import ImproperlyConfigured

from rules.errors import InvalidInput
from rules.library import built_in_packs
from rules.ruleset import get_ruleset


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        try:
            packs = built_in_packs().values()
            for edition in (pack for pack in packs if pack.edition):
                get_ruleset([edition.id, *(pack.id for pack in packs if not pack.edition)])
        except InvalidInput as error:
            raise ImproperlyConfigured(f"A built-in pack is faulty. {error}") from None
