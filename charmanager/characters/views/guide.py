"""The builder as a short path with Next and Back, for a first character. Its steps are the builder's own panels."""

from dataclasses import dataclass
from typing import Any

from charmanager.characters.models import Character
from charmanager.characters.views import panels
from rules.checkup import check_up
from rules.library import built_in_packs
from rules.suggestions import how_mana_is_got


@dataclass(frozen=True)
class Place:
    number: int
    count: int
    back: str
    next: str


def steps_for(character: Character) -> dict[str, panels.Tab]:
    """List the steps. A campaign has chosen the edition, and only a wizard is led through the spells."""
    kind = character.ruleset.types.get(character.figure.build.type.id)
    steps: dict[str, panels.Tab] = {
        "edition": ("Which edition does your table play?", _edition),
        "people": ("What kind of person are you?", panels.basics),
        "attributes": ("Share out your points", panels.basics),
        "spells": ("Choose your spells", panels.spells),
        "talents": ("Choose your talents", panels.talents),
        "shop": ("Buy your gear", panels.shop),
        "name": ("What are you called?", panels.basics),
        "checkup": ("A last look", _checkup),
    }
    left_out = {"edition": bool(character.campaign_id), "spells": not (kind and kind.is_caster)}
    return {name: step for name, step in steps.items() if not left_out.get(name)}


def place_in(names: list[str], name: str) -> Place:
    index = names.index(name)
    return Place(index + 1, len(names), names[index - 1] if index else "", next(iter(names[index + 1 :]), ""))


def _edition(view: panels.View) -> dict[str, Any]:
    return {"editions": [pack for pack in built_in_packs().values() if pack.edition]}


def _checkup(view: panels.View) -> dict[str, Any]:
    figure, ruleset = view.character.figure, view.character.ruleset
    return {"findings": check_up(figure, ruleset), "mana_note": how_mana_is_got(figure, ruleset)}
