"""Short ways to make a magic item and put it on somebody."""

from rules.magic.design import Design, design_of
from rules.magic.library import built_in_magic
from rules.magic.making import make
from rules.ruleset import get_ruleset
from tests.rules.figures import figure

RULES = get_ruleset(["classic", "7hexdragon", "smoke"])


def designed(*enchantments, **fields):
    """Each enchantment is an id, or an id and a level."""
    pairs = [(each, 1) if isinstance(each, str) else each for each in enchantments]
    chosen = [{"id": each, "level": level} for each, level in pairs]
    return make(Design.model_validate({"name": "It", "enchantments": chosen} | fields), RULES)


def listed(entry, base=None, level=1):
    return make(design_of(built_in_magic()[entry], RULES, base, level), RULES)


def bearer(*things, place="worn", packs=("classic", "7hexdragon", "smoke"), **fields):
    """The first thing has the key `it`."""
    refs = [each.ref.but(key="it" + "2" * number, place=place) for number, each in enumerate(things)]
    return figure(packs=packs, **fields).but(possessions=tuple(refs))
