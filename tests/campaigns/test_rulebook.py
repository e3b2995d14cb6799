"""How large a campaign's rules may be, and which of them a process keeps in memory."""

import gc
import weakref
from urllib.parse import urljoin

import pytest

from charmanager.campaigns.members import found_campaign
from charmanager.campaigns.rulebook import make_rulebook, rulebook
from charmanager.exchange.names import lexicon_of
from charmanager.operations.once import Intent
from rules.errors import InvalidInput
from tests.campaigns.cast import PACKS


def talents(count, summary):
    fields = {"group": "Combat", "iq": 8, "cost": 1, "summary": summary}
    return {"talents": {f"t{number}": {"name": f"Trick {number}", **fields} for number in range(count)}}


def rules_of_size(kilobytes, letter):
    summary = letter * (2000 // len(letter.encode()))
    return {"rules": {f"r{n}": {"name": f"R{n}", "summary": summary} for n in range(kilobytes // 2)}}


@pytest.mark.parametrize("letter", ["x", "ж", "剣", "🐉"])
def test_the_limit_is_500_kb_in_any_script(table, letter):
    table.set_rules(rules_of_size(490, letter))

    assert rulebook(table.campaign.rules_id).house_rules == rules_of_size(490, letter)
    with pytest.raises(InvalidInput, match="at most 500 KB"):
        make_rulebook(PACKS, rules_of_size(520, letter))


def test_a_hundred_campaigns_are_held_at_once(table, django_assert_num_queries):
    books = (make_rulebook(PACKS, talents(30, f"Of table {number}.")) for number in range(100))
    versions = [found_campaign(Intent(table.gm.user, "found"), "Cidri", book).rules_id for book in books]
    first = [rulebook(each) for each in versions]

    with django_assert_num_queries(0):
        assert [rulebook(each) for each in versions] == first


def test_superseded_rules_leave_memory_whatever_read_them(table):
    table.set_rules(talents(3, "Soon to be superseded."))
    old = table.campaign.rules_id
    watched = weakref.ref(rulebook(old).ruleset)
    lexicon_of(watched())
    for page in ("add/", "rules/", "party/", "bestiary/", "time/", "time/diseases/", f"../../rules/?packs={old}"):
        assert table.gm.open(urljoin(table.url, page)).status == 200

    table.set_rules(talents(3, "The latest."))
    assert rulebook(table.campaign.rules_id).ruleset.talents["t0"].summary == "The latest."
    gc.collect()

    assert watched() is None
    assert rulebook(old).ruleset.talents["t0"].summary == "Soon to be superseded."
