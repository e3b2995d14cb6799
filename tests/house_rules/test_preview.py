"""What is shown before a save, and what becomes of a save that is late or sent twice."""

from tests.characters.seat import YSOLDE


def test_it_shows_who_changes_and_how_and_saves_nothing(gm, alice):
    gm.seat(alice)
    gm.seat(alice, YSOLDE)

    preview = gm.open("change/weapons/broadsword/").type(damage="2d+1").preview()

    assert "1 character changes Brand Broadsword 2d → 2d+1 The same as before: Ysolde." in preview.text
    assert gm.own == {}


def test_it_says_when_nobody_changes_and_only_then(gm, alice):
    gm.seat(alice)

    assert "No character changes" in gm.open("change/weapons/rapier/").type(damage="3d").preview().text
    assert "Details change under attacks" in gm.open("change/weapons/broadsword/").type(ignores_armour=1).preview().text
    assert (
        "Initiative 0 → 1"
        in gm.open("change/races/human/").add_row("effects", stat="initiative", amount=1).preview().text
    )


def test_going_back_keeps_all_that_was_typed(gm):
    form = gm.open("new/talents/").type({"requires.talents": ["sword"]}, name="A <b>", iq=10, cost=3, aliases="x\ny")
    form.add_row("effects", stat="damage", amount="1d", weapons=["rapier"], not_in_metal=True)

    back = form.preview().press("Go back")

    ignored = {"csrfmiddlewaretoken": []}
    assert (back.status, back.values | ignored) == (200, form.values | ignored)
    assert "+1d damage, with Rapier, dormant in metal armour" in back.text


def test_a_save_that_skips_the_preview_is_shown_first(gm):
    form = gm.open("options/memory/").type(fixed_memory=12)

    assert form.send(form.values | {"do": "save"}).is_preview
    assert gm.own == {}


def test_a_stale_save_is_shown_again_and_keeps_the_other_gms_change(gm, co_gm):
    preview = gm.open("change/weapons/broadsword/").type(price=120).preview()
    co_gm.open("change/weapons/broadsword/").type(st=13).save()

    again = preview.press("Save")
    assert "bob: Changed the weapon Broadsword (ST needed: 12 → 13)" in again.notices[0]
    assert gm.own == {"items": {"broadsword": {"st": 13}}}

    again.save()
    assert gm.own == {"items": {"broadsword": {"st": 13, "price": 120}}}


def test_a_change_to_what_was_deleted_meanwhile_keeps_what_was_typed(gm, co_gm):
    gm.add_talent("Juggling")
    form = gm.open("change/talents/our-juggling/").type(summary="A long story")
    co_gm.open("change/talents/our-juggling/").press("Delete").save()

    page = form.preview()

    assert "someone took it out" in page.notices[0]
    assert (page.status, page.values["summary"]) == (422, ["A long story"])


def test_a_save_sent_twice_counts_once(gm):
    preview = gm.open("new/talents/").type(name="Juggling", iq=8, cost=1).preview()
    preview.save()

    assert preview.press("Save").notices == ["This was done already."]
    assert gm.campaign.versions.count() == 2


def test_it_warns_that_fine_armour_does_not_follow_the_ordinary_kind(gm):
    (caution,) = gm.open("change/armour/brigandine/").type(price=500).preview().notices

    assert caution.startswith("Fine Brigandine does not follow Brigandine: it keeps its own price")
    assert caution.endswith("It costs $4,000; in proportion it would cost $5,000.")
    assert gm.open("change/armour/brigandine/").type(summary="Scales").preview().notices == []


def test_it_and_the_form_say_where_xp_prices_begin_to_double(gm):
    preview = gm.open("options/experience/").type(first=38, prices="1000, 1000, 2000, 3000, 5000").preview()

    for page in (preview, preview.press("Go back")):
        assert "end at a total of 42. The next point doubles, to 10,000 XP" in page.text


def test_it_speaks_of_nobodys_character_as_yours_and_says_what_is_hidden(gm, alice):
    gm.seat(alice, YSOLDE)
    gm.seat(alice)

    assert "Could no longer cast Fireball" in gm.open("change/spells/fireball/").type(iq=30).preview().text
    assert "The talent Sword is hidden in these rules" in gm.open("change/talents/sword/").press("Hide").text
