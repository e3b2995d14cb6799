"""Logs call a person what the table calls them, and never show a sign-in name to others."""

from charmanager.operations.models import Operation
from tests.campaigns.cast import HOUSE_RULES
from tests.encounters.tracker import Tracker
from tests.magic_items.hoard import give


def test_everything_done_in_a_campaign_is_signed_with_the_seat(table):
    table.campaign.seats.filter(user=table.gm.user).update(name="The Keeper")
    table.campaign.seats.filter(user=table.player.user).update(name="Red Pia")
    Operation.objects.update(author_name="earlier")

    brand = table.add(table.player, approved=True)
    brand.press("wounds:1"), brand.press("roll:st", dice="3")
    table.award(brand, xp="5"), table.set_rules(HOUSE_RULES), give(table, "healing-potion", brand)
    table.gm.api.post(f"/api/v1{table.url}advance/", {"days": 1})
    Tracker(table).start()

    names = set(Operation.objects.values_list("author_name", flat=True))
    assert names == {"earlier", "The Keeper", "Red Pia"}
    assert "Red Pia" in table.gm.open(f"{brand.url}history/")
