from typing import Any

from django import forms
from django.http import QueryDict

from charmanager.campaigns.models import MAX_SEAT_NAME, Campaign
from charmanager.campaigns.rulebook import Rulebook, starting_rulebook
from charmanager.site.fields import Amount, PlainForm, Text, Whole
from rules.errors import InvalidInput
from rules.library import built_in_packs, default_packs
from rules.ruleset import get_ruleset
from rules.text import plain

MAX_WRITING = 100 * 1024


class CampaignForm(PlainForm):
    name = Text("Name")
    gm_name = Text("What your players call you", MAX_SEAT_NAME, required=False)
    edition = forms.ChoiceField(widget=forms.RadioSelect)
    house_rules = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    points = Whole("Starting points", 3, help_text="For a human; other races move by as much")
    money = Amount("Starting money, $")

    book: Rulebook

    def __init__(self, *args: Any, gm_name: str) -> None:
        usual = get_ruleset()
        edition, *house = default_packs()
        start = {
            "gm_name": gm_name,
            "points": usual.races[usual.options.default_race].starting_total,
            "money": plain(usual.options.starting_money),
        }
        super().__init__(*args, initial={"edition": edition, "house_rules": house, **start})
        for name, is_edition in (("edition", True), ("house_rules", False)):
            choices = [
                (pack.id, f"{pack.name}: {pack.summary}")
                for pack in built_in_packs().values()
                if pack.edition == is_edition
            ]
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            try:
                self.book = starting_rulebook(
                    [given["edition"], *given["house_rules"]], given["points"], given["money"]
                )
            except InvalidInput as error:
                self.add_error("house_rules", [fault for faults in error.fields.values() for fault in faults])
        return given


class SettingsForm(PlainForm):
    name = Text("The campaign’s name", show_hidden_initial=True)
    reviews_characters = forms.BooleanField(
        label="A GM approves each character",
        help_text="Without this, players finish and change their own characters, and nothing waits for approval.",
        required=False,
        show_hidden_initial=True,
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, initial={name: getattr(campaign, name) for name in self.base_fields})

    @property
    def changes(self) -> dict[str, str | bool]:
        """Only what was changed on this page, so that it does not put back what another GM has changed meanwhile."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


class DeletionForm(PlainForm):
    name = Text("To confirm, type the campaign’s name")


class SeatNameForm(PlainForm):
    name = Text("Your name", MAX_SEAT_NAME, help_text="Yours, not your character’s")


class MergeSeatsForm(PlainForm):
    both_are_mine = forms.BooleanField(
        label="Both seats are mine",
        error_messages={"required": "Nothing was changed. Tick this only if both seats are yours."},
    )


class WritingForm(PlainForm):
    title = Text("Title", required=False)
    text = Text(
        "Text",
        MAX_WRITING,
        required=False,
        widget=forms.Textarea({"rows": 14}),
        help_text="Markdown works: **bold**, *italics*, # headings, lists, tables and links.",
    )
    edits = forms.IntegerField(widget=forms.HiddenInput, required=False)
