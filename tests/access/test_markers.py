"""A marker in every field that is a GM's or an owner's alone, looked for in all that every other role is sent."""

import pytest
from django.db import transaction

from charmanager.accounts.tokens import issue_token
from charmanager.characters.models import Character
from charmanager.encounters.models import Encounter
from tests.access.activities import ACTIVITIES
from tests.access.visitors import address_of, send, visitors_to
from tests.campaigns.cast import Table
from tests.characters.seat import Page
from tests.exports.downloads import choices_on, kinds_on, words_in
from tests.exports.test_secrets import OF_THE_GM, Plot
from tests.party.test_waivers import waive

pytestmark = pytest.mark.django_db

REQUESTS = [request for requests in ACTIVITIES.values() for request in requests]
PUBLIC_LIBRARY = ("magic-items/", "magic-items/designer/", "api/v1/magic-items/")  # It lists every curse.
BOOKLET = ("c/<slug:address>/rules/", "c/<slug:address>/rules.pdf")  # It lists every disease of the packs.
OF_GM_AND_OWNER = {"Assassin", "Reprimand"}
OF_THE_OWNER = {"Piasdiary", "pia@hidden.example", "Piasbot"}
MARKERS = OF_THE_GM | OF_GM_AND_OWNER | OF_THE_OWNER
MAY_READ = {
    "GM": OF_THE_GM | OF_GM_AND_OWNER,
    "Player": OF_GM_AND_OWNER | OF_THE_OWNER,
    "Fellow": set(),
    "Stranger": set(),
    "Nobody": set(),
}


def plant(table):
    """Mark everything, and return the parts of routes that lead to the marked things."""
    plot, pia = Plot(table), table.player
    brand = plot.brand
    table.gm.put(brand, st=14, starting=True)
    waive(table, brand, "Assassin")
    table.gm.send(table.review(brand), "ask", comment="Reprimand")
    Character.objects.filter(pk=brand.id).update(notes="Piasdiary")
    pia.user.email = "pia@hidden.example"
    pia.user.save()
    issue_token(pia.user, "Piasbot")
    return {
        "character_id": brand.id,
        "novice": brand.id,
        "combatant": brand.id.hex,
        "token": plot.link.split("/")[2],
        "possession": brand.figure.possessions[0].key,
        "encounter_id": Encounter.objects.get(name="Ambuscade").pk,
        "hidden_creature": plot.hidden.pk,
        "creature_id": plot.grue.pk,
        "claim_token": table.campaign.claims.first().token,
    }


def answers(person, request, things):
    """Yield the answer to a request, and then every file that it offers."""
    yield (response := send(person, request, things))
    if request.route.endswith("export/") and response["Content-Type"].startswith("text/html"):
        page = Page(response)
        for kind in kinds_on(page):
            query = {"as": kind, "notes": "on", "id": list(choices_on(page))[:20]}
            yield person.client.get(address_of(request, things).partition("?")[0], query)


def markers_seen(person, things):
    """For each marker that turns up, the first route that showed it."""
    seen = {}
    for request in REQUESTS:
        with transaction.atomic():
            for response in answers(person, request, things):
                is_picture = response.get("Content-Type", "").startswith("image/")
                words = "" if is_picture or response.status_code in (204, 302) else words_in(response)
                if request.route in PUBLIC_LIBRARY:
                    words = words.replace("Clumsiness", "")
                if request.route in BOOKLET:
                    words = words.replace("Brain Fever", "")
                words = words.replace('value="brain-fever">Brain Fever<', "")  # In the list of the rules' diseases.
                seen = {each: request.route for each in MARKERS if each in words} | seen
            transaction.set_rollback(True)
    return seen


def test_each_role_finds_just_the_markers_that_are_theirs():
    visitors = visitors_to(table := Table(), MAY_READ)
    marked = plant(table)

    seen = {role: markers_seen(person, things | marked) for role, (person, things) in visitors.items()}

    assert [(role, *each) for role in seen for each in seen[role].items() if each[0] not in MAY_READ[role]] == []
    assert {role: set(markers) for role, markers in seen.items()} == MAY_READ
