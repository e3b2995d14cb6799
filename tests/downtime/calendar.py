"""Someone at the Time pages, of a campaign or of a lone character."""

from charmanager.downtime.company import hidden_cases

ASH = {"name": "Ash", "st": 11, "dx": 13, "iq": 10, "talents": ["Bow"], "equipment": ["Longbow", "Arrows"]}


def form_with(page, command):
    return next(form for form in page.root.all("form") if form.all("button", value=command))


class Calendar:
    def __init__(self, person, url):
        self.person, self.url = person, url

    def open(self, path="", /, **query):
        return self.person.open(self.url + path, **query)

    def plan(self, days=7, doing=None, /, **typed):
        """The preview. A switch is turned off with an empty string."""
        tasks = {f"task-{each.id.hex}": task for each, task in (doing or {}).items()}
        return self.press(self.open(), "preview", count=days, **{"unit": "day"} | tasks | typed)

    def press(self, page, command, path="", /, **typed):
        return self.person.send(self.url + path, command, **form_with(page, command).fields | typed)

    def let_pass(self, *plan, **typed):
        return self.press(self.plan(*plan, **typed), "apply")


class Sickroom(Calendar):
    def __init__(self, table):
        super().__init__(table.gm, f"{table.url}time/")
        self.table = table

    @property
    def hidden(self):
        return [case["name"] for cases in hidden_cases(self.table.campaign).values() for case in cases]

    @property
    def latest(self):
        return self.table.campaign.passages.latest("number")

    def expose(self, *victims, command="expose", **typed):
        fields = {"victims": [each.id.hex for each in victims], "disease": "creeping-chills", "strength": 15}
        return self.press(self.open("diseases/"), command, "diseases/", **fields | typed)

    def infect(self, victim, **typed):
        return self.expose(victim, command="infect", **typed)

    def treat(self, **typed):
        return treat(self, "diseases/", **typed)

    def undo(self, passage=None):
        return self.person.send(f"{self.url}{(passage or self.latest).pk}/undo/")


def treat(calendar, path, **typed):
    """The most urgent case."""
    page = calendar.open(path)
    command = next(each for each in page.commands if each.startswith("treat:"))
    return calendar.press(page, command, path, **{f"{command[6:]}-{name}": value for name, value in typed.items()})
