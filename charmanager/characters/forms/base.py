"""A form in a dialog, which becomes one named change."""

from django.http import QueryDict

from charmanager.site.fields import PlainForm
from rules.changes.base import Changed
from rules.figure import Figure
from rules.ruleset import Ruleset


class ChangeForm(PlainForm):
    title = ""
    lead = ""
    button = "Save"
    template = "characters/dialogs/form.html"

    def __init__(self, data: QueryDict | None, figure: Figure, ruleset: Ruleset, argument: str) -> None:
        super().__init__(data)
        self.figure, self.ruleset, self.argument = figure, ruleset, argument
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the figure. Raises Refused if what the form is about has gone."""

    def change(self) -> Changed:
        raise NotImplementedError
