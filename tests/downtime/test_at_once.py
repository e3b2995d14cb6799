from functools import partial

import pytest

from tests.party.test_at_once import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_preview_applied_from_several_devices_during_a_players_taps_counts_once(table, time, brand):
    time.infect(brand, strength=30)
    preview = time.plan(3, stop_at_symptom="")
    at_once(*[partial(time.press, preview, "apply")] * 3, lambda: [brand.press("money:1") for _ in range(5)])
    assert (table.campaign.day, brand.sheet.st.total, brand.state.money) == (3, 9, 2005)
