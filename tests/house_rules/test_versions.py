"""The list of versions, and undoing any one."""


def test_versions_say_who_did_what(gm, co_gm):
    gm.add_talent("Swordmaster")
    co_gm.open("change/talents/guns/").press("Hide").save()

    rows = [each.text for each in gm.open("versions/").main.one("ol").all("li")]

    assert [row.partition(",")[0] for row in rows] == [
        "3Hid the talent Gunsbob",
        "2Added the talent Swordmasteralice",
        "1Began the campaignalice",
    ]


def test_an_undo_keeps_later_changes_even_to_the_same_entry(gm):
    gm.open("change/weapons/broadsword/").type(price=120).save()
    gm.open("change/weapons/broadsword/").type(st=13).save()
    gm.open("packs/").type(house_packs=["7hexdragon"]).save()
    gm.open("options/memory/").type(fixed_memory=12).save()

    gm.undo(2).save()
    gm.undo(4).save()

    assert gm.own == {"items": {"broadsword": {"st": 13}}, "options": {"fixed_memory": 12}}
    assert gm.book.packs == ("classic", "7hexdragon", "hunting", "smoke")
    assert gm.campaign.rules.words == "Undid version 4: Took up the pack Hunting; Took up the pack Smoke"


def test_a_deletion_and_its_undo_are_undone(gm):
    gm.add_talent("Juggling")
    added = gm.own
    gm.open("change/talents/our-juggling/").press("Delete").save()

    gm.undo(3).save()
    assert gm.own == added
    gm.undo(4).save()
    assert gm.own == {}


def test_an_undo_says_why_it_cannot_be_made(gm):
    gm.open("change/weapons/broadsword/").type(price=120).save()
    gm.open("change/weapons/broadsword/").type(price=150).save()
    gm.add_talent("Juggling")
    gm.open("change/talents/our-juggling/").type(summary="Three balls").save()

    assert "The item Broadsword (Price) has been changed again since" in gm.undo(2).notices[0]
    assert "The talent Juggling has been changed again since" in gm.undo(4).notices[0]

    stale = gm.open("versions/")
    gm.undo(5).save()
    assert "There is nothing to undo" in stale.press("Undo version 5").notices[0]


def test_undo_is_offered_only_where_something_is_left_to_undo(gm):
    def offered():
        return [each["value"] for each in gm.open("versions/").main.all("button", name="undo")]

    gm.add_talent("Juggling")
    gm.open("packs/").type(house_packs=["7hexdragon"]).save()
    gm.undo(2).save()
    assert offered() == ["4", "3"]
    gm.undo(3).save()
    gm.undo(4).save()
    assert offered() == ["6", "5", "2"]


def test_an_undo_leaves_no_pack_without_one_that_it_needs(gm):
    for packs in ([], ["7hexdragon"], ["7hexdragon", "7hexdragon-st-damage"]):
        gm.open("packs/").type(house_packs=packs).save()

    assert "would leave Damage by ST without 7 Hex Dragon" in gm.undo(3).notices[0]
