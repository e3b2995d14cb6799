"""What a character's review page lists as changed: since a GM asked for changes, or while it was away."""

from dataclasses import dataclass

from charmanager.characters.models import ASKED_FOR_CHANGES, Character, Review, Revision
from rules.approval import all_changes


@dataclass(frozen=True)
class Changes:
    heading: str
    lines: list[str]


def changes_to_review(character: Character) -> Changes | None:
    """List what has changed since the GM last saw a character that is waiting for approval."""
    if character.review_state in (None, Review.APPROVED, Review.CHANGED):
        return None
    joined = character.revisions.filter(rules=None).order_by("-number").values_list("number", flat=True).first() or 0
    if asked := _when_changes_were_asked(character, after=joined):
        heading, then = "Changed since the request", asked
    elif not character.approved_facts and (left := _last_revision_at_this_table(character, before=joined)):
        heading, then = "Changed since it left this campaign", left
    else:
        return None
    return Changes(heading, all_changes(then.figure, character.figure, character.ruleset))


def _when_changes_were_asked(character: Character, after: int) -> Revision | None:
    """Find the revision that the GM last sent back, unless it has been approved or reopened since."""
    notes = character.review_notes.filter(campaign=character.campaign, revision__gt=after)
    verdict = notes.filter(deed__regex=f"^({ASKED_FOR_CHANGES}|Approved|Reopened)").order_by("-id").first()
    if not verdict or verdict.deed != ASKED_FOR_CHANGES:
        return None
    # A revision made while typing a name may have given way to the next, which differs only in that.
    return character.revisions.filter(number__gte=verdict.revision).order_by("number").first()


def _last_revision_at_this_table(character: Character, before: int) -> Revision | None:
    return character.revisions.filter(rules__campaign=character.campaign, number__lt=before).order_by("-number").first()
