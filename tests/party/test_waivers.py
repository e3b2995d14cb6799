"""What a waiver covers, and who may read its reason."""

import io
from importlib import import_module
from zipfile import ZipFile

import pytest
from django.apps import apps

from charmanager.characters.models import Character
from tests.campaigns.cast import Table

REASON = "secretly the assassin of the duke"


def waive(table, character, reason=REASON):
    """The first of its problems, by the form on the GM's page."""
    form = table.gm.open(url := table.review(character)).root.all("form", css="waiver")[0]
    return table.gm.send(url, form.one("button")["value"], **form.fields | {"reason": reason})


def codes(character):
    return [each.code for each in character.sheet.problems]


def text_of(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(content))
        content = b"".join(archive.read(name) for name in archive.namelist())
    return content.decode()


@pytest.fixture
def prodigy(table):
    """A draft with one point too many, which the GM has waived."""
    hero = table.add(table.player, starting=True, st=13)
    waive(table, hero)
    return hero


def test_a_waiver_for_one_point_covers_no_second_before_or_after_approval(table, prodigy):
    assert codes(prodigy) == []

    prodigy.press("attribute:dx:1")
    page = table.gm.send(table.review(prodigy), "approve", revision=3)

    assert "Approved, with 1 problem not waived" in page
    assert codes(prodigy) == ["attribute_points"]
    waive(table, prodigy, "Very well")
    assert (codes(prodigy), [each.reason for each in prodigy.figure.waivers]) == ([], ["Very well"])


def test_a_problem_that_grew_while_the_gm_was_looking_is_not_waived(table):
    hero = table.add(table.player, starting=True, st=13)
    form = table.gm.open(table.review(hero)).root.one("form", css="waiver")
    hero.press("attribute:st:1")

    page = table.gm.send(table.review(hero), form.one("button")["value"], **form.fields | {"reason": "One point"})

    assert ("has changed since" in page, hero.figure.waivers) == (True, ())


def test_a_gms_program_that_sends_no_size_gets_todays_and_cannot_widen_it_by_sending_it_again(table):
    hero = table.add(table.player, starting=True, st=13)
    waivers = [{"code": "attribute_points", "subject": "Attributes", "reason": "Fine"}]
    assert table.gm.put(hero, waivers=waivers)["sheet"]["problems"] == []

    hero.press("attribute:st:1")
    table.gm.put(hero, waivers=waivers)

    assert codes(hero) == ["attribute_points"]


def test_a_players_put_cannot_clear_overspending_and_a_paid_point_adds_none(table):
    hero = table.add(table.player, starting=True, st=13, xp=125, approved=True)

    table.player.put(hero, points_bought=None, st=14, xp=0)

    assert ([each.excess for each in hero.sheet.problems], hero.character.strayed) == ([1], [])


def test_only_the_owner_and_the_gms_read_the_reason(table, prodigy):
    party, shared, review = table.share(), prodigy.share(), table.review(prodigy)
    pages = [party, f"{party}{prodigy.id}/", shared, table.screen, review]
    files = [f"{page}export/?as={kind}" for page in pages[1:3] + pages[4:] for kind in ("json", "foundry", "text")]
    files += [f"{page}export/?as={kind}" for page in (party, table.screen) for kind in ("json", "foundry", "csv")]
    answers = [table.fellow.client.get(url) for url in (*pages, *files)]
    answers.append(table.fellow.api.get(f"/api/v1{table.screen}"))
    table.fellow.send(f"{shared}copy/")

    assert [each.status_code for each in answers] == [200] * len(answers)
    assert [each.request["PATH_INFO"] for each in answers if REASON in text_of(each)] == []
    assert Character.objects.get(owner=table.fellow.user).figure.waivers[0].reason == ""
    for person in (table.player, table.co_gm):
        for url in (review, prodigy.url, f"{prodigy.url}export/?as=json"):
            assert REASON in text_of(person.client.get(url))
        for url in (prodigy.url, table.screen, f"{prodigy.url}export/json/"):
            assert REASON in person.api.get(f"/api/v1{url}").text


def test_the_gm_of_its_next_campaign_does_not_read_the_reason(table, prodigy):
    table.player.send(table.review(prodigy), "withdraw")
    table.gm.user.username = "earlier"
    table.gm.user.save()
    other = Table()
    table.player.enter(other.invitation, "Pia")
    table.player.send(f"{other.url}add/{prodigy.id}/")
    other.gm.send(f"{prodigy.url}history/{prodigy.character.revision}/", undo="yes")

    urls = [other.review(prodigy), prodigy.url, f"{prodigy.url}history/"]
    urls += [f"{prodigy.url}history/{number}/" for number in (2, 3)]
    pages = [other.gm.open(url) for url in urls]

    assert [(page.status, REASON in page) for page in pages] == [(200, False)] * len(urls)
    assert REASON in prodigy.open("history/2/")


def test_a_waiver_from_before_sizes_were_kept_covers_what_was_there_when_it_was_given(table, prodigy):
    prodigy.press("attribute:dx:1")
    for row in (prodigy.character, *prodigy.character.revisions.filter(number__gt=1)):
        del row.document["waivers"][0]["covers"]
        row.save()
    prodigy.character.revisions.filter(number=2).update(words=f"Waived a problem with Attributes: {REASON}")
    assert codes(prodigy) == []

    import_module("charmanager.characters.migrations.0005_bound_waivers").bound_waivers(apps, None)

    assert (codes(prodigy), prodigy.history[1]) == (["attribute_points"], "Waived a problem with Attributes")
    prodigy.undo(3)
    assert (codes(prodigy), prodigy.sheet.waived[0].reason) == ([], REASON)


def test_a_waiver_that_is_exceeded_says_by_how_much(prodigy):
    prodigy.press("attribute:dx:1")

    assert prodigy.sheet.problems[0].message.endswith("This goes beyond what was waived, by 1.")
