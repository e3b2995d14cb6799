def _preview(page):
    return [each.text for each in page.dialog.one(css="differences").all("li")]


def test_the_dialog_starts_from_the_present_rules(seat):
    fields = seat().ask("packs").dialog.fields

    assert (fields["edition"], fields["house_rules"]) == ("classic", ["7hexdragon", "hunting", "smoke"])


def test_a_preview_shows_what_would_change_and_changes_nothing(seat):
    hero = seat()

    page = hero.fill("packs", edition="legacy", preview="1")

    assert "XP for the next point 125 → 100" in _preview(page)
    assert page.dialog.fields["edition"] == "legacy"
    assert hero.history == ["Began"]


def test_what_the_new_rules_lack_is_kept_and_works_again(seat):
    master = seat(iq=10, talents=["Sword", "Shield", "Shield Mastery"], dx=14)
    assert master.sheet.hits_stopped.front.total == 5

    assert "Shield Mastery not in these rules" in master.fill("packs", house_rules=[])
    assert master.sheet.hits_stopped.front.total == 3

    master.fill("packs", house_rules="7hexdragon")
    assert master.sheet.hits_stopped.front.total == 5


def test_a_pack_without_the_one_it_needs_is_refused(seat):
    hero = seat()

    page = hero.fill("packs", house_rules="7hexdragon-st-damage")

    assert page.errors == ["Damage by ST needs 7 Hex Dragon."]
    assert hero.history == ["Began"]
