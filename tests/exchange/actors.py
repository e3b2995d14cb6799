"""Actors as Foundry exports them, written without our writer."""

from charmanager.exchange.foundry.reading import read_foundry
from rules.engine.derive import derive
from rules.ruleset import get_ruleset

STAMP = {"coreVersion": "14.360", "systemId": "fantasy-trip", "systemVersion": "1.2.0"}


def actor(*items, name="Maren", kind="character", effects=(), st=11, **system):
    scores = {"st": {"max": st, "mod": 0}, "dx": {"max": 12, "mod": 0}, "iq": {"max": 9, "mod": 0}}
    system = {"type": "hero", "race": "Human", **scores, **system}
    return {"name": name, "type": kind, "system": system, "items": [*items], "effects": [*effects], "_stats": STAMP}


def thing(kind, name, /, *effects, key="", **system):
    return {"_id": key or f"{name:0<16}"[:16], "name": name, "type": kind, "system": system, "effects": [*effects]}


def gear(name, *effects, **system):
    return thing("equipment", name, *effects, **system)


def effect(name, *changes, **more):
    listed = [{"key": f"system.{key}", "type": how, "value": value} for key, how, value in changes]
    return {"_id": "theirEffect00001", "name": name, "system": {"changes": listed}, **more}


def strike(damage, **more):
    return {"action": "Cut", "type": "melee", "minST": 0, "baseDamage": damage, **more}


def read(document, packs=("legacy",)):
    (reading,) = read_foundry(document, get_ruleset(packs))
    return reading, derive(reading.figure)


def item_named(document, name):
    return next(each for each in document["items"] if each["name"] == name)


MAREN = actor(
    thing("talent", "Sword", key="talentSword00001", minIQ=7, iqCost=2),
    thing("spell", "Blur", minIQ=8, iqCost=1, stSpent=0),
    gear("Shortsword", attacks=[strike("2d6-1", minST=11, talent="talentSword00001")], cost=60, location="readied"),
    gear(
        "Leather armor",
        effect("Armor penalty", ("dx.value", "subtract", 2), ("ma.walk.value", "downgrade", 8)),
        defenses=[{"action": "Body", "hitsStopped": 2}],
        cost=100,
        location="readied",
    ),
    age=23,
    job={"name": "Caravan guard", "pay": 50, "risk": {"low": 4, "high": 16}},
    xp=40,
    notes="<p>Owes the ferryman &amp; his <b>wife</b> a favour.</p><p>Snores.</p>",
    fatigue=1,
    damage=2,
)
