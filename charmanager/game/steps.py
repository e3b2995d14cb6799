"""Saving a fight after a step, and adding the step to its log."""

from dataclasses import asdict
from uuid import UUID

from charmanager.characters.models import Character
from charmanager.encounters.models import Step
from charmanager.game.loading import LoadedFight
from charmanager.live.notices import topic
from charmanager.operations.models import Event
from charmanager.site.saving import insert, update
from rules.changes.base import made
from rules.fight.arena import Arena
from rules.fight.differences import differences
from rules.fight.state import Fight
from rules.fight.view import view_fight, visible_next
from rules.map.view import view_map
from rules.viewer import Viewer


def save_step(loaded: LoadedFight, arena: Arena, during: Event) -> Step:
    """Save the fight as `arena` has it, and have the pages redraw that would now look different."""
    encounter, fight = loaded.encounter, arena.fight
    before, after = differences(loaded.arena.fight.bare(), fight.bare())
    encounter.document = fight.to_stored()
    made(Fight, **encounter.document)  # Checked, or it might never open again.
    public_words = " ".join(each.for_players for each in arena.sentences if each.for_players) if fight.turn else ""
    is_seen = bool(public_words) or before.stage != after.stage or visible_next(loaded.arena) != visible_next(arena)
    if fight.turn and not is_seen:  # The players are not told of all that shows, such as a foe being hidden again.
        is_seen = _in_view(loaded, loaded.arena) != _in_view(loaded, arena)
    encounter.stage, encounter.turn = fight.stage, fight.turn
    if is_seen or not fight.turn:  # Players see this time, and it decides which of two fights a play view shows.
        encounter.updated = during.created
    update(encounter, "document", "stage", "turn", "updated")
    step = Step(
        encounter=encounter,
        event=during,
        turn=fight.turn,
        words=" ".join(each.for_gm for each in arena.sentences),
        public_words=public_words,
        workings=[{"title": title, **asdict(number)} for title, number in arena.workings],
        before=before.to_stored(),
        after=after.to_stored(),
    )
    # Their play views show the fight, and are laid out anew for one who enters it or leaves.
    was_in, is_in = _fighting(loaded.arena.fight), _fighting(fight)
    told = was_in | is_in if is_seen else was_in ^ is_in
    for field, keys in (("fight_moved", told), ("updated", was_in ^ is_in)):
        if keys:
            Character.objects.filter(pk__in=keys).update(**{field: during.created})
        for key in keys & loaded.party.keys():
            setattr(loaded.party[key], field, during.created)
    loaded.campaign.mark_changed(*(topic("character", UUID(key)) for key in told), in_secret=not is_seen)
    return insert(step)


def _in_view(loaded: LoadedFight, arena: Arena) -> tuple[object, ...]:
    """Return what the players, between them, can see of a fight."""
    players = Viewer(is_gm=False, characters=frozenset(loaded.party))
    return view_fight(arena, players), arena.terrain and view_map(arena, players)


def _fighting(fight: Fight) -> set[str]:
    """Return the keys of the characters who are in a fight, if it is running."""
    present = {each.character for each in fight.combatants if each.character and not (each.companion or each.gone)}
    return present if fight.stage == "running" else set()
