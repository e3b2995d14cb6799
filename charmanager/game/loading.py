"""Loading what a command acts on: a character, or a fight with its campaign's characters."""

from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from charmanager.bestiary.access import built_in, creatures_for
from charmanager.bestiary.models import Creature
from charmanager.campaigns.models import Campaign
from charmanager.campaigns.rulebook import Rulebook, rulebook
from charmanager.characters.models import Character, Revision
from charmanager.encounters.models import Encounter, Step
from charmanager.maps.loading import find_terrain
from charmanager.party.loading import Party, load_party
from charmanager.site.queries import compiled
from rules.commands.base import Context
from rules.commands.game import Game, open_arena
from rules.errors import Refused
from rules.fight.arena import Arena
from rules.fight.state import Combatant, Fight
from rules.figure import Figure
from rules.rolls.throwing import Dice
from rules.viewer import Viewer

LATEST_STEPS = 4


@dataclass
class LoadedFight:
    """A fight with all of its campaign's characters, who may be in it or not, for one person."""

    encounter: Encounter
    campaign: Campaign
    party: Party
    viewer: Viewer
    public_steps: list[Step] | None = None
    """What `latest_public_steps` has found, if it has been asked."""

    @cached_property
    def game(self) -> Game:
        return Game(self.party.figures, fight_under(self.encounter.document, rulebook(self.campaign.rules_id)))

    @cached_property
    def context(self) -> Context:
        return context_for(self.party, self.campaign, self.viewer.is_gm)

    @cached_property
    def arena(self) -> Arena:
        """The fight as it was loaded, secrets included. Show a player only what `rules.fight.view` makes of it."""
        return open_arena(self.game, self.context)

    @property
    def latest_public_steps(self) -> list[Step]:
        if self.public_steps is None:
            self.public_steps = _latest_public_steps(self.encounter.pk)
        return self.public_steps

    def not_yet_in(self) -> list[Combatant]:
        present = {each.member for each in self.arena.present}
        members = (each for each in self.arena.members.values() if each.id not in present)
        return [each for each in members if self.party[each.character].status in ("active", "away")]

    def latecomers(self) -> list[Combatant]:
        """List the active characters and companions who joined the party after this fight was prepared."""
        waiting = (each for each in self.not_yet_in() if not self.arena.find(each.id))
        return [each for each in waiting if self.party[each.character].status == "active"]


@compiled
def _latest_public_steps(encounter_id: UUID) -> QuerySet[Step]:
    steps = Step.objects.filter(encounter=encounter_id).exclude(public_words="").defer("before", "after", "workings")
    return steps.select_related("event").order_by("-id")[:LATEST_STEPS]


def load_fight(encounter: Encounter, campaign: Campaign, user_id: UUID, is_gm: bool, lock: bool = False) -> LoadedFight:
    party = load_party(campaign, lock=lock)
    return LoadedFight(encounter, campaign, party, viewer_of(party, user_id, is_gm))


def viewer_of(party: Party, user_id: UUID, is_gm: bool) -> Viewer:
    return Viewer(is_gm, frozenset(key for key, each in party.items() if each.owner_id == user_id))


def fight_under(document: dict[str, Any], book: Rulebook) -> Fight:
    """Read a stored fight, with its creatures under the campaign's edition and packs of today."""
    fight = Fight.from_stored(document)
    combatants = (each.but(figure=book.over(each.figure)) if each.figure else each for each in fight.combatants)
    return fight.but(combatants=tuple(combatants)).bare()


def running_fight_of(character: Character) -> Encounter | None:
    """Find the running fight that a character is in. Of two, it is the one that was last seen to move."""
    return first_fight_with(character, running_fights(character.campaign_id)) if character.campaign_id else None


@compiled
def running_fights(campaign_id: UUID) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign=campaign_id, stage="running", deleted=False)


def first_fight_with(character: Character, fights: list[Encounter]) -> Encounter | None:
    for encounter in sorted(fights, key=lambda each: each.updated, reverse=True):
        its_own = (each for each in encounter.document["combatants"] if each.get("character") == character.pk.hex)
        if any(not (each.get("companion") or each.get("gone")) for each in its_own):
            return encounter
    return None


def context_for(party: Party, campaign: Campaign | None, is_gm: bool) -> Context:
    """Gather what commands on these characters may need. With no campaign, the party is one character."""
    if campaign:
        book = rulebook(campaign.rules_id)
    else:
        (character,) = party.values()
        book = Rulebook(character.figure.packs, character.figure.house_rules or {}, character.ruleset)

    def find_creature(creature_id: str) -> Figure:
        rows = creatures_for(campaign) if campaign else built_in(book.ruleset)
        return _creature(rows if is_gm else rows.filter(revealed=True), creature_id).figure_under(book)

    return Context(
        book.ruleset,
        Dice(),
        cache(party.truths),
        find_creature,
        partial(_find_revision, party),
        cache(partial(find_terrain, campaign)),
        in_campaign=bool(campaign),
    )


def _creature(rows: QuerySet[Creature], creature_id: str) -> Creature:
    try:
        return rows.get(pk=UUID(creature_id))
    except (ValueError, Creature.DoesNotExist):
        raise Refused("These rules have no such creature. It may have been deleted.") from None


def _find_revision(party: Party, key: str, number: int) -> Figure:
    try:
        return party[key].revisions.get(number=number).figure
    except (KeyError, Revision.DoesNotExist):
        raise Refused("There is no such revision.") from None
