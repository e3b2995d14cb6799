"""A campaign's typed weights, wherever they are kept, when it changes edition."""

from importlib import import_module

from django.apps import apps

from charmanager.characters.models import Character, ItemSecret
from charmanager.magic_items.models import MagicItem, Stashed
from rules.approval import item_fact

ANVIL = {"id": "anvil", "name": "Anvil", "own": {"weight": 9}}


def test_sheets_designs_the_stash_and_secrets_are_converted_and_approval_stands(table):
    smith = table.add(table.player, approved=True, equipment=[ANVIL])
    anvil = smith.item("anvil").model_dump(mode="json", exclude_defaults=True)
    Stashed.objects.create(campaign=table.campaign, document=anvil)
    ItemSecret.objects.create(campaign=table.campaign, lot="other", document=anvil)
    design = MagicItem.objects.create(campaign=table.campaign, document={"name": "Orb", "weight": 9}, price=0)

    def weights():
        design.refresh_from_db()
        refs = (smith.item("anvil"), Stashed.objects.get().ref, ItemSecret.objects.get().real)
        return {design.document["weight"], *(ref.own.weight for ref in refs)}

    table.set_rules({}, ["legacy"])
    assert (weights(), smith.character.strayed) == ({18}, [])

    smith.press("remove:anvil")
    table.set_rules({}, ["classic"])
    smith.undo(2)
    assert (weights(), smith.character.strayed) == ({9}, [])


def test_an_own_item_that_was_approved_in_pounds_stays_approved_after_the_upgrade(table):
    table.set_rules({}, ["legacy"])
    smith = table.add(table.player, approved=True, equipment=[ANVIL])
    migration = import_module("charmanager.characters.migrations.0006_approvals_in_kilograms")
    facts, anvil = smith.character.approved_facts, smith.item("anvil")
    facts[migration._old_key(anvil)] = facts.pop(item_fact(anvil, smith.figure))
    Character.objects.update(approved_facts=facts)
    assert smith.character.strayed == ["Added Anvil (own item)"]

    migration.rekey_own_items(apps, None)

    assert smith.character.strayed == []
