"""A GM's magic: designing it and handing it out."""

from charmanager.magic_items import giving
from charmanager.magic_items.library import save_design
from charmanager.magic_items.loading import built_in_id
from charmanager.operations.once import Intent
from rules.magic.design import Design

EMBER = {"name": "Ember", "base": "broadsword", "enchantment": {"damage": 2}}


def design(table, fields=EMBER, /, **changes):
    return save_design(Intent(table.gm.user, "design"), table.id, Design.model_validate(fields | changes))


def id_of(item):
    """A design, or the id of a built-in entry."""
    return built_in_id(item) if isinstance(item, str) else item.pk


def give(table, item, to=None, **how):
    gift = giving.Gift(to=to.id if to else None, **how)
    return giving.give(Intent(table.gm.user, "give"), table.id, id_of(item), gift)


def reveal(table):
    for secret in table.campaign.item_secrets.all():
        table.gm.send(f"{table.url}items/", f"reveal:{secret.pk}")


def stashed(table):
    return [row.ref for row in table.campaign.stash.filter(discarded=False).order_by("pk")]


def found(page):
    return [each.one("a").text for each in page.by_id("results").all("li")]
