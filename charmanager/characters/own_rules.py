"""The house rules of characters that are in no campaign. Each set is stored once, however many revisions use it."""

import hashlib
import json
from typing import Any

from charmanager.characters.models import OwnRules
from rules.figure import Figure


def store_own_rules(figure: Figure) -> str | None:
    """Store a figure's house rules, unless they are stored already, and return their digest."""
    if figure.house_rules is None:
        return None
    text = json.dumps(figure.model_dump(mode="json", include={"house_rules"})["house_rules"], ensure_ascii=False)
    digest = hashlib.sha256(text.encode()).hexdigest()
    OwnRules.objects.bulk_create([OwnRules(digest=digest, text=text)], ignore_conflicts=True)
    return digest


def delete_unused_own_rules(**_signal: Any) -> None:
    """Delete the house rules that only a deleted account used."""
    OwnRules.objects.filter(character=None, revision=None).delete()
