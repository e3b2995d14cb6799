import pytest

from tests.campaigns.cast import Person
from tests.characters.seat import make_character
from tests.downtime.calendar import Calendar, form_with, treat

pytestmark = pytest.mark.django_db


def alone(**changes):
    person = Person("lone")
    seat = person.at(make_character(person.user, **changes))
    return seat, Calendar(person, f"{seat.url}time/")


def test_a_character_with_no_campaign_takes_a_job_works_some_weeks_and_can_undo_them():
    brand, time = alone(age=30, st=30)
    page = time.press(time.open(), "job:porter")
    assert [form_with(page, "preview").fields[name] for name in ("count", "unit", f"task-{brand.id.hex}")] == [
        "4",
        "week",
        "work:porter",
    ]
    preview = time.press(page, "preview", count=1)
    assert "Risk:" in preview
    time.press(preview, "apply"), time.press(preview, "apply")
    assert (brand.state.money, brand.state.age_days) == (10, 7)
    brand.undo(brand.character.revision)
    assert (brand.state.money, brand.state.age_days) == (0, 0)


def test_its_diseases_run_and_can_be_treated():
    brand, time = alone(diseases=[{"name": "The Shakes", "strength": 15, "lost": 1}])
    assert "Kills in 22 days" in time.open()
    assert "the cure will take 7 days" in treat(time, "", by="hired", payer="", total=5)
    time.let_pass(1, unit="month")
    assert brand.state.diseases == ()


def test_a_job_out_of_reach_is_refused():
    brand, time = alone()
    assert ("needs" in time.person.send(time.url, "job:housebreaker").root.one(css="error").text, brand.state.job) == (
        True,
        None,
    )


def test_in_a_campaign_a_player_chooses_the_job_but_cannot_pass_time(table, time, brand):
    own = Calendar(table.player, f"{brand.url}time/")
    own.press(own.open(), "job:porter")
    assert form_with(time.open(), "preview").fields[f"task-{brand.id.hex}"] == "work:porter"
    assert table.player.send(own.url, "preview", count=7, unit="day", place="town", seed="x").status == 403
    assert brand.character.review_state == "approved"


def test_a_tab_leads_to_the_page_and_is_marked_there():
    brand, time = alone()

    marked = time.open().root.one("nav", css="pages").one("a", **{"aria-current": "page"})

    assert (marked.text, marked["href"]) == ("Time", f"{brand.url}time/")
