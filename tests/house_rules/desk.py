"""A GM's desk: opens the editor's pages and sends their real forms, as a browser would."""

from functools import cached_property
from itertools import count

from charmanager.campaigns.members import found_campaign
from charmanager.campaigns.models import Campaign
from charmanager.campaigns.rulebook import make_rulebook, rulebook
from charmanager.characters.models import Character
from charmanager.operations.once import Intent
from charmanager.party.members import bring_character
from rules.engine.derive import derive
from rules.library import default_packs
from tests.characters.seat import BRAND, make_character, read_html

_tokens = count()


def sent_by(element):
    """By name, the list of values that a browser would send."""
    sent = {}
    for each in element.children:
        if isinstance(each, str) or each.tag == "template":
            continue
        if each.tag == "select" and "multiple" in each.attributes:
            sent[each["name"]] = [option["value"] for option in each.all("option") if "selected" in option.attributes]
        elif each.tag in ("input", "select", "textarea") and each["name"] and each["type"] != "file":
            sent.setdefault(each["name"], []).extend(value for value in [each._value()] if value is not None)
        else:
            for name, values in sent_by(each).items():
                sent.setdefault(name, []).extend(values)
    return sent


class Page:
    """With its last form, which is the one that edits."""

    def __init__(self, client, url, response):
        self.client, self.url, self.status = client, url, response.status_code
        self.html = response.content.decode()

    @cached_property
    def main(self):
        return read_html(self.html).one("main")

    @cached_property
    def text(self):
        return self.main.text

    @cached_property
    def form(self):
        forms = self.main.all("form", method="post")
        return forms[-1] if forms else None

    @cached_property
    def values(self):
        return sent_by(self.form) if self.form else {}

    def type(self, typed=None, /, **more):
        for name, value in {**(typed or {}), **more}.items():
            assert name in self.values, f"the form has no {name}"
            ticked = ["on"] if value is True else [] if value is False else value
            self.values[name] = ticked if isinstance(ticked, list) else [str(ticked)]
        return self

    def add_row(self, table, /, **typed):
        token = f"n{next(_tokens)}"
        for name, values in sent_by(self.form.one("template", **{"data-rows": table})).items():
            self.values.setdefault(name.replace("__row__", token), []).extend(
                v.replace("__row__", token) for v in values
            )
        return self.type({f"{table}-{token}-{name}": value for name, value in typed.items()})

    def remove_row(self, table, number):
        self.values[table].remove(str(number))
        return self

    def send(self, values):
        response = self.client.post(self.url, values, follow=True)
        return Page(self.client, response.redirect_chain[-1][0] if response.redirect_chain else self.url, response)

    def preview(self, **files):
        return self.send(self.values | {"do": "preview"} | files)

    def press(self, label):
        (form,) = (form for form in self.main.all("form") if any(_is(each, label) for each in form.all("button")))
        button = next(each for each in form.all("button") if _is(each, label))
        return self.send(sent_by(form) | {button["name"]: button["value"]})

    def save(self):
        page = self if self.is_preview else self.preview()
        assert page.is_preview, page.errors or page.notices
        saved = page.press("Save")
        assert saved.notices[0].startswith("Saved."), saved.notices
        return saved

    @property
    def is_preview(self):
        return "previewed" in self.values

    @property
    def notices(self):
        return [each.text for each in self.main.all(css="notice")]

    @property
    def errors(self):
        """By the name of the field that they stand beside."""
        found = self.main.all("p", css="error")
        return {(each["id"] or "").removeprefix("id_").removesuffix("_error"): each.text for each in found}


def _is(button, label):
    return label in (button.text, button["aria-label"])


class Desk:
    def __init__(self, client, campaign_id):
        self.client, self.id, self.url = client, campaign_id, f"/campaigns/{campaign_id}/rules/"

    @classmethod
    def founded(cls, gm, client, packs=None, own=None, name="The Marches"):
        book = make_rulebook(packs or default_packs(), own or {})
        return cls(client, found_campaign(Intent(gm, "found"), name, book).pk)

    def open(self, path=""):
        return Page(self.client, self.url + path, self.client.get(self.url + path))

    def add_talent(self, name, **typed):
        return self.open("new/talents/").type(name=name, iq=8, cost=1, **typed).save()

    def undo(self, number):
        return self.open("versions/").press(f"Undo version {number}")

    def seat(self, owner, figure=BRAND, /, **changes):
        """Brings in a character that was made under these rules. Gives a way to read its sheet."""
        made = make_character(owner, figure, packs=list(self.book.packs), house_rules=self.own or None, **changes)
        bring_character(Intent(owner, "join"), self.id, made.pk)
        return lambda: derive((found := Character.objects.get(pk=made.pk)).figure, found.ruleset)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def book(self):
        return rulebook(self.campaign.rules_id)

    @property
    def own(self):
        return self.book.house_rules

    @property
    def ruleset(self):
        return self.book.ruleset
