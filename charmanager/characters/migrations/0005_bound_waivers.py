"""Give each stored waiver the size that its problem had when it was given, and take its reason out of the history.

Sizes can only be found by the rules engine, which reads every stored format. The reason stays in the waiver itself.
"""

import json
from typing import Any

from django.db import migrations

from rules.changes.gm import extent_of
from rules.figure import Figure
from rules.ruleset import get_ruleset

Document = dict[str, Any]
Extents = dict[tuple[str, str, str], dict[str, float] | None]


def bound_waivers(apps: Any, _schema_editor: Any) -> None:
    characters, all_revisions = (apps.get_model("characters", name).objects for name in ("Character", "Revision"))
    excused = all_revisions.filter(document__has_key="waivers").values("character_id")
    for character_id in list(characters.filter(pk__in=excused).values_list("pk", flat=True)):
        revisions = all_revisions.filter(character_id=character_id)
        extents: Extents = {}
        lines: dict[str, str] = {}
        for pk in list(revisions.order_by("number").values_list("pk", flat=True)):
            revision = revisions.get(pk=pk)
            waivers = revision.document.get("waivers", [])
            extents = {
                _identity(each): extents[_identity(each)] if _identity(each) in extents else _extent(each, revision)
                for each in waivers
            }
            for each in waivers:
                line = f"Waived a problem with {each['subject']}"
                lines[f"{line}: {each['reason']}"] = line
            words = revision.words
            for line in sorted(lines, key=len, reverse=True):
                words = words.replace(line, lines[line])
            if waivers or words != revision.words:
                revisions.filter(pk=pk).update(document=_bounded(revision.document, extents), words=words)
        character = characters.filter(pk=character_id)
        character.update(document=_bounded(character.get().document, extents))


def _identity(waiver: Document) -> tuple[str, str, str]:
    return waiver["code"], waiver["subject"], waiver["reason"]


def _extent(waiver: Document, revision: Any) -> dict[str, float] | None:
    """None for a waiver that a program gave to a character in no campaign, which keeps its meaning."""
    if not revision.rules_id:
        return None
    ruleset = get_ruleset(revision.rules.packs, json.loads(revision.rules.house_rules) or None)
    return extent_of(Figure.from_stored(revision.document), ruleset, waiver["code"], waiver["subject"])


def _bounded(document: Document, extents: Extents) -> Document:
    for waiver in document.get("waivers", []):
        if (extent := extents.get(_identity(waiver))) is not None:
            waiver["covers"] = extent
    return document


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_own_rules_and_lost_approval")]

    operations = [migrations.RunPython(bound_waivers, migrations.RunPython.noop)]
