"""One campaign and the people around it, who read its pages and send its forms as a browser would."""

import secrets
from functools import cached_property

from django.test import Client
from rest_framework.test import APIClient

from charmanager.accounts.guests import current_player
from charmanager.accounts.models import User
from charmanager.accounts.tokens import issue_token
from charmanager.campaigns.members import found_campaign, take_seat
from charmanager.campaigns.models import Campaign
from charmanager.campaigns.rulebook import make_rulebook, rulebook, save_rules
from charmanager.operations.once import Intent
from charmanager.party.members import add_new_character
from charmanager.party.review import approve
from rules.changes.base import Changed
from rules.interchange import read_figure
from tests.characters.seat import BRAND, Page, Seat

PACKS = ["classic", "7hexdragon"]
HOUSE_RULES = {"talents": {"juggling": {"name": "Knife Juggling", "group": "Combat", "iq": 8, "cost": 1}}}


class Person:
    def __init__(self, username=None):
        self.client, self.user = Client(), None
        if username:
            self.user = User.objects.create_user(username)
            self.client.force_login(self.user)

    @cached_property
    def api(self):
        client = APIClient()
        if self.user and not self.user.is_guest:
            client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(self.user, 'tests')}")
        return client

    def open(self, url, /, **query):
        return Page(self.client.get(url, query, follow=True))

    def send(self, url, do=None, /, **data):
        """The page that comes of it."""
        button = {"do": do} if do else {}
        return Page(self.client.post(url, {"key": secrets.token_hex(4), **button, **data}, follow=True))

    def enter(self, link, name):
        """By an invitation or a claim link, becoming a guest if need be."""
        page = self.send(link, name=name)
        self.user = self.user or current_player(self.client.get("/contact/").wsgi_request)
        return page

    def at(self, character, view="play/"):
        return Seat(self.client, character.id, view)

    def put(self, character, **changes):
        """Reads a character through the API, and sends it back with some fields changed."""
        whole = self.api.get(url := f"/api/v1{character.url}").json()
        response = self.api.put(url, {"revision": whole["revision"], "figure": whole["figure"] | changes})
        assert response.status_code == 200, response.json()
        return response.json()


class Table:
    """Each of the cast is made when first asked for."""

    def __init__(self):
        self.gm = Person("gwen")
        self.id = found_campaign(Intent(self.gm.user, "found"), "The Barrow", make_rulebook(PACKS, {})).pk
        self.url = f"/campaigns/{self.id}/"
        self.screen, self.people, self.awards = (f"{self.url}{page}/" for page in ("party", "people", "awards"))
        self.settings = f"{self.url}settings/"

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def invitation(self):
        return f"/join/{self.campaign.invite_code}/"

    @cached_property
    def co_gm(self):
        return self._seated("colm", "co-gm")

    @cached_property
    def player(self):
        return self._seated("pia", "player")

    @cached_property
    def fellow(self):
        return self._seated("finn", "player")

    @cached_property
    def guest(self):
        (guest := Person()).enter(self.invitation, "Gus")
        return guest

    @cached_property
    def stranger(self):
        return Person("sam")

    @cached_property
    def nobody(self):
        return Person()

    def _seated(self, username, role):
        person = Person(username)
        take_seat(self.campaign, person.user, role=role)
        return person

    def seat_id(self, person):
        return self.campaign.seats.get(user=person.user).pk

    def add(self, person, figure=BRAND, /, *, approved=False, **changes):
        """A character of theirs, with them at its play view."""
        book = rulebook(self.campaign.rules_id)
        first = read_figure(figure | changes | {"packs": list(book.packs), "house_rules": book.house_rules or None})
        character = add_new_character(Intent(person.user, "create"), self.id, Changed(first, "Began"))
        if approved:
            approve(Intent(self.gm.user, "review"), character.pk, 1)
        return person.at(character)

    def review(self, character):
        return f"{self.screen}{character.id}/"

    def set_rules(self, house_rules, packs=PACKS):
        book = make_rulebook(packs, house_rules)
        save_rules(Intent(self.gm.user, "rules"), self.id, self.campaign.rules_id, book, "Changed the rules")

    def award(self, *present, **fields):
        return self.gm.send(self.awards, "award", **{f"there-{each.id}": "on" for each in present}, **fields)

    def purse(self, person, way, amount, character=None, **more):
        fields = {"purse-amount": amount, "purse-character": character.id if character else ""}
        return person.send(self.awards, f"purse:{way}", **fields, **more)

    def offer(self, command):
        """The claim link that this button of the GM's makes."""
        self.gm.send(self.people, command)
        return f"/claim/{self.campaign.claims.latest('pk').token}/"

    def share(self):
        self.gm.send(self.people, "share")
        return f"/p/{self.campaign.party_token}/"
