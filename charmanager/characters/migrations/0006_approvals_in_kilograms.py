"""An approval knows an own item by a digest of its definition. Take that digest with the weight in kilograms."""

import hashlib
from typing import Any

from django.db import migrations

from rules.approval import item_fact
from rules.figure import Figure, Possession

NATURE = {"own", "quality", "enchantment", "stores_st", "fitted_for"}


def rekey_own_items(apps: Any, _schema_editor: Any) -> None:
    characters = apps.get_model("characters", "Character").objects
    for pk in list(characters.filter(approved_facts__isnull=False).values_list("pk", flat=True)):
        document, facts = characters.values_list("document", "approved_facts").get(pk=pk)
        figure = Figure.from_stored(document)
        held = (*figure.possessions, *(ref for each in figure.companions for ref in each.possessions))
        new_keys = {_old_key(ref): item_fact(ref, figure) for ref in held if ref.own}
        if facts and any(old != new for old, new in new_keys.items()):
            characters.filter(pk=pk).update(approved_facts={new_keys.get(key, key): facts[key] for key in facts})


def _old_key(ref: Possession) -> str:
    nature = ref.model_dump_json(include=NATURE, exclude_defaults=True)
    return f"item:{ref.id or ref.name}:{hashlib.sha256(nature.encode()).hexdigest()[:12]}"


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_bound_waivers")]

    operations = [migrations.RunPython(rekey_own_items, migrations.RunPython.noop)]
