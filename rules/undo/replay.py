"""Playing history again without some of its events.

Subtracting what an event did is not enough: a wound may have healed since, and a price may have moved. So the game is
taken as it was before the event, and each later command is given again, with the dice that it had.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from rules.changes.base import checked
from rules.commands.base import Command, Context, FightCommand, SheetCommand
from rules.commands.game import Game, play_in_fight, play_on_sheet
from rules.errors import InvalidInput, Refused
from rules.figure import Figure, keys_from
from rules.rolls.throwing import Record, RecordedDice
from rules.ruleset import Ruleset
from rules.undo.patching import patched_fight, patched_figure
from rules.viewer import GM


@dataclass(frozen=True)
class Happening:
    """One event, with the game as it really was on either side of it."""

    before: Game
    after: Game
    left_out: bool = False
    command: Command | None = None
    """None for an event that no command made, such as an award. Its changes are carried over as they are."""
    character: str = ""
    """Whose sheet a sheet's command was on."""
    dice: Record = field(default_factory=list)
    seed: str = ""
    """What the keys of the things that it made were drawn from."""


class StandsInTheWay(Refused):
    """A later event that could not have happened as it did."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(reason)
        self.position = position


def replay(history: Sequence[Happening], context: Context, ruleset_of: Callable[[Figure], Ruleset]) -> Game:
    """Return the game as this history would leave it, without the events that are marked as left out."""
    game = history[0].before
    for position, each in enumerate(history):
        if each.left_out:
            continue
        try:
            game = each.after if game == each.before else _again(game, each, context, ruleset_of)
        except (Refused, InvalidInput) as refusal:
            raise StandsInTheWay(position, str(refusal)) from None
    return game


def _again(game: Game, event: Happening, context: Context, ruleset_of: Callable[[Figure], Ruleset]) -> Game:
    was, became = event.before, event.after
    if game.fight and was.fight and was.fight != became.fight and game.fight.turn != was.fight.turn:
        raise Refused("It happened in a later turn.")
    if event.command and _repeats_itself(event, context, ruleset_of):
        return _play(game, event, context, ruleset_of)
    figures = dict(game.figures)
    for key, after in became.figures.items():
        if key not in was.figures:
            figures[key] = after
        elif was.figures[key] != after:
            figures[key] = patched_figure(figures[key], was.figures[key], after, ruleset_of(figures[key]))
    fight = (
        game.fight
        and was.fight
        and became.fight
        and patched_fight(game.fight, was.fight, became.fight, context.ruleset)
    )
    return Game(figures, fight)


def _repeats_itself(event: Happening, context: Context, ruleset_of: Callable[[Figure], Ruleset]) -> bool:
    """Tell whether a command still does what it did. The house rules may have changed since, or a secret come out."""
    try:
        return _play(event.before, event, context, ruleset_of) == event.after
    except (Refused, InvalidInput):
        return False


def _play(game: Game, event: Happening, context: Context, ruleset_of: Callable[[Figure], Ruleset]) -> Game:
    dice = RecordedDice(event.dice)
    context = replace(context, dice=dice, rolls=[])
    with keys_from(event.seed):
        if isinstance(event.command, FightCommand):
            played, _ = play_in_fight(game, event.command, context, GM)
        else:
            assert isinstance(event.command, SheetCommand), "A command is for a fight or for a sheet."
            context = replace(context, ruleset=ruleset_of(game.figures[event.character]))
            played, _ = play_on_sheet(game, event.character, event.command, context)
    dice.check_all_used()
    for key, figure in played.figures.items():
        if figure is not game.figures[key]:
            checked(figure.but(house_rules=None))
    return played
