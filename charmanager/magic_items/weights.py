"""Converting the weights in a campaign's designs, stash and secret items when its edition changes.

Figures need nothing here: each records its edition, and is converted when it is read under another.
"""

from decimal import Decimal
from typing import Any

from charmanager.campaigns.models import RulesVersion
from charmanager.characters.models import ItemSecret
from charmanager.magic_items.models import Stashed
from rules.figure import Possession
from rules.schema.values import json_number
from rules.weights import convert_possession, convert_weight, unit_of


def convert_campaign_weights(instance: RulesVersion, created: bool, **_signal: Any) -> None:
    """Convert them if a new version of the rules weighs in another unit. The campaign is locked while it is saved."""
    if not created or instance.number == 1:
        return
    campaign = instance.campaign
    previous = campaign.versions.values_list("packs", flat=True).get(number=instance.number - 1)
    old_unit, new_unit = unit_of(previous), unit_of(instance.packs)
    if old_unit == new_unit:
        return
    rows: list[Stashed | ItemSecret] = [*campaign.stash.all(), *campaign.item_secrets.all()]
    for row in rows:
        ref = Possession.model_validate(row.document)
        if (converted := convert_possession(ref, old_unit, new_unit)) != ref:
            row.document = converted.model_dump(mode="json", exclude_defaults=True)
            row.save(update_fields=["document"])
    for design in campaign.magic_items.filter(document__has_key="weight"):
        if design.document and (weight := design.document["weight"]):
            design.document["weight"] = json_number(convert_weight(Decimal(str(weight)), old_unit, new_unit))
            design.save(update_fields=["document"])
