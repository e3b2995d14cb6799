"""The one path for a command: authorise, lock, load, apply, save, and record the event."""

from copy import copy
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from charmanager.campaigns.access import seat_event
from charmanager.campaigns.models import Seat
from charmanager.characters.access import answers_to_gm, character_event
from charmanager.characters.models import ApprovalExemption, Character
from charmanager.characters.operations import save_if_changed
from charmanager.characters.rolling import log_roll
from charmanager.encounters.access import encounter_for
from charmanager.game.loading import LoadedFight, context_for, first_fight_with
from charmanager.game.results import Played
from charmanager.game.steps import save_step
from charmanager.game.watching import fight_to_play, keep_running_fights, keep_to_show, running_fights_of
from charmanager.operations.models import Event
from charmanager.operations.once import Intent
from charmanager.party.loading import Party
from charmanager.site.saving import update
from rules.commands.acting import OnSheet
from rules.commands.base import Command, Context, FightCommand, SheetCommand
from rules.commands.game import Game, play_in_fight, play_on_sheet
from rules.fight.arena import Sentence
from rules.figure import keys_from

ONE_SPELL_OF_TYPING = timedelta(minutes=1)


def run_sheet_command(intent: Intent, character_id: UUID, command: SheetCommand) -> Played:
    with character_event(intent, character_id) as (during, character, seat):
        return play_on_character(during, character, seat, command)


def play_on_character(during: Event, character: Character, seat: Seat | None, command: SheetCommand) -> Played:
    """Give a locked character a command. If it is in a running fight, the command goes through that fight."""
    during.sheet, played, key = character.pk, Played(during, seat, character), character.pk.hex
    if not seat:
        _play_alone(character, command, played)
        return played
    running = running_fights_of(seat.campaign)
    encounter = first_fight_with(character, running)
    if encounter and command.timing_for(character.figure) != "aside":
        fight = fight_to_play(copy(encounter), seat.campaign, seat.user_id, seat.is_gm)
        play_step(fight, OnSheet(who=fight.arena.id_of(key), command=command), played)
        character.catch_up_with(fight.party[key])
        running = [fight.encounter if each is encounter else each for each in running]
    else:
        _play_alone(character, command, played)
    keep_running_fights(seat.campaign, running)
    return played


def run_fight_command(intent: Intent, campaign_id: UUID, encounter_id: UUID, command: FightCommand) -> Played:
    with seat_event(intent, campaign_id) as (during, seat):
        encounter = encounter_for(seat, encounter_id)
        fight = fight_to_play(encounter, seat.campaign, seat.user_id, seat.is_gm)
        play_step(fight, command, played := Played(during, seat, encounter=encounter))
        return played


@transaction.atomic
def run_typed_command(intent: Intent, character_id: UUID, command: SheetCommand) -> None:
    """Save a field as it is typed: the latest keystrokes take the place of those just before, in the history."""
    event = run_sheet_command(intent, character_id, command).event
    if not (revision := event.revisions.first()):
        event.delete()
        return
    just_before = revision.character.revisions.filter(
        number=revision.number - 1,
        event__what=intent.what,
        event__author=intent.author,
        event__created__gt=timezone.now() - ONE_SPELL_OF_TYPING,
    )
    for earlier in just_before.select_related("event"):
        earlier.delete()
        earlier.event.delete()


def play_step(fight: LoadedFight, command: FightCommand, played: Played, reason: str = "") -> None:
    """Play a command in a locked fight, and save all that follows from it. A `reason` is for the GMs' log."""
    during = played.event
    with keys_from(during.key_seed):
        game, arena = play_in_fight(fight.game, command, fight.context, fight.viewer)

    if reason:
        arena.sentences.insert(0, Sentence(f"({reason}.)", "", frozenset()))

    def words_about(key: str) -> str:
        """Say, for a character's history, what the players were told of it and its companions."""
        own = {each.id for each in arena.fight.combatants if each.character == key}
        told = (each.for_players for each in arena.sentences if each.for_players and own & each.about)
        return " ".join(told).removesuffix(".") or "A turn of the fight passed"

    # What a player does to their own sheet is reviewed as it would be outside the fight.
    is_players_own = isinstance(command, OnSheet) and not fight.viewer.is_gm and not command.command.is_action
    with fight.campaign.changing():
        fight.party.save(game.figures, words_about, during, "" if is_players_own else ApprovalExemption.BY_GM)
        played.step = save_step(fight, arena, during)
        _record(played, command, fight.context, fight.party)
    keep_to_show(fight, arena.fight, played.step)


def _play_alone(character: Character, command: SheetCommand, played: Played) -> None:
    during, party = played.event, Party.of(character)
    context = context_for(party, character.campaign, during.by_gm)
    with keys_from(during.key_seed):
        _, changed = play_on_sheet(Game(party.figures), character.pk.hex, command, context)
    played.changed_a_sheet = save_if_changed(
        character,
        changed,
        during,
        ApprovalExemption.ROLL if command.is_action and answers_to_gm(character, during) else "",
    )
    during.words = changed.words
    _record(played, command, context, party)


def _record(played: Played, command: Command, context: Context, party: Party) -> None:
    """Log the command's rolls, and keep with the event what it takes to give the command again."""
    during = played.event
    rolls = [log_roll(party[key], made, during) for key, made in context.rolls]
    played.roll = rolls[0] if rolls and context.dice.record else None
    during.command, during.dice = command.model_dump(mode="json", warnings=False), context.dice.record
    update(during, "command", "dice", "sheet", "words")
