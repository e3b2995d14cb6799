"""Bringing a stored fight up to today's format. Each format adds one function here."""

from typing import Any

Document = dict[str, Any]


def upgraded(document: Document) -> Document:
    """Return a fight's document in today's format. The one given is left as it is."""
    return _to_format_2(document) if document.get("format", 1) == 1 else document


def _to_format_2(document: Document) -> Document:
    """Move the hits just taken from each combatant into its figure. A character's are on its own sheet."""
    combatants, summoned = [], {each["target"] for each in document.get("bonds", ()) if each.get("summoned")}
    for stored in document.get("combatants", ()):
        combatant = stored | {"summoned": stored["id"] in summoned}
        hits = {name: combatant.pop(name) for name in ("recent_hits", "turn_hits") if name in combatant}
        if figure := combatant.get("figure"):
            combatant["figure"] = figure | {"state": figure.get("state", {}) | hits}
        combatants.append(combatant)
    return document | {"format": 2, "combatants": combatants}
