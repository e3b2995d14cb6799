"""The forms for a campaign's settings, and for taking a seat at it."""

from django import forms
from django.http import QueryDict

from charmanager.campaigns.models import MAX_SEAT_NAME, Campaign
from charmanager.site.fields import PlainForm, Text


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
