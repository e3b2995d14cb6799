"""A player who presses whatever the pages offer, in any order, meets no fault."""

from random import Random

import pytest

from tests.characters.seat import start

VIEWS = ["play/"] * 4 + [f"build/?tab={tab}" for tab in ("basics", "talents", "spells", "shop", "gear", "gear")]
STEPS = 25


def _wander(client, edition, way, chance):
    player = start(client, way, edition=edition)
    for _ in range(STEPS):
        player = player.at(chance.choice(VIEWS))
        buttons = [each for each in player.open().root.all("button") if each["name"] in ("do", "ask")]
        button = chance.choice(buttons)
        page = player.press(button["value"]) if button["name"] == "do" else player.ask(button["value"])
        if page.root.all("dialog"):
            typed = {each["name"]: "3" for each in page.dialog.all("input", type="text") if chance.random() < 0.6}
            for choice in page.dialog.all("select"):
                typed[choice["name"]] = chance.choice(choice.all("option"))["value"]
            page = player.send(page, **typed)
        assert page.status in (200, 422), button["value"]
    return player


@pytest.mark.parametrize(
    ("edition", "way"), [("classic", "quick:greenwood-archer"), ("legacy", "quick:tower-firecaster")]
)
def test_all_that_was_done_can_be_undone_in_reverse(alice_client, dice, edition, way):
    dice += [3] * 500
    player = _wander(alice_client, edition, way, Random(edition))
    first, *later = player.character.revisions.order_by("number")

    for revision in reversed(later):
        assert player.undo(revision.number).status == 200, revision.words

    assert len(later) > 10
    assert player.figure == first.figure
