from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_recent_hits(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Put the hits just taken into each figure: the character's own count, and what its running fight kept."""
    characters = apps.get_model("characters", "Character").objects
    for pk, document, hits in list(characters.filter(recent_hits__gt=0).values_list("pk", "document", "recent_hits")):
        document.setdefault("state", {}).update(recent_hits=hits, turn_hits=hits)
        characters.filter(pk=pk).update(document=document)
    running = apps.get_model("encounters", "Encounter").objects.filter(stage="running", deleted=False)
    for fight in list(running.values_list("document", flat=True)):
        for combatant in (each for each in fight.get("combatants", ()) if each.get("character")):
            row = characters.filter(pk=combatant["character"])
            if not (document := row.values_list("document", flat=True).first()):
                continue
            names, holders = ["turn_hits"], [document]
            if key := combatant.get("companion"):
                names, holders = (
                    ["turn_hits", "recent_hits"],
                    [each for each in document.get("companions", ()) if each["key"] == key],
                )
            for holder in holders:
                state = {name: value for name, value in holder.get("state", {}).items() if name not in names}
                if state := state | {name: combatant[name] for name in names if name in combatant}:
                    holder["state"] = state
            row.update(document=document)


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_approvals_in_kilograms"), ("encounters", "0001_initial")]

    operations = [migrations.RunPython(move_recent_hits, migrations.RunPython.noop)]
