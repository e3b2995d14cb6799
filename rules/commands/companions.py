"""Commands about a character's companions."""

from typing import Literal

from pydantic import Field

from rules.changes import companions
from rules.changes.base import Changed
from rules.commands.base import BuildingCommand, Context, Handle, SheetCommand
from rules.commands.playing import Fatigue, Wounds
from rules.errors import Refused
from rules.figure import MAX_ITEMS, Figure
from rules.schema.values import Name


class CompanionCommand(SheetCommand):
    key: Handle = Field(description="The companion's `id`.")


class TakeCompanion(BuildingCommand):
    """Take a creature of the bestiary as a companion, by its id."""

    do: Literal["take-companion"] = "take-companion"
    creature: Handle

    def apply(self, figure: Figure, context: Context) -> Changed:
        return companions.take_on(figure, context.ruleset, context.find_creature(self.creature))


class TendCompanion(CompanionCommand):
    """Give a companion wounds or fatigue, or take them away."""

    do: Literal["companion"] = "companion"
    command: Wounds | Fatigue = Field(discriminator="do")

    def apply(self, figure: Figure, context: Context) -> Changed:
        return companions.on_companion(
            figure, context.ruleset, self.key, lambda own, _: self.command.apply(own, context)
        )


class RenameCompanion(CompanionCommand):
    """Give a companion another name."""

    do: Literal["rename-companion"] = "rename-companion"
    name: Name

    def apply(self, figure: Figure, context: Context) -> Changed:
        return companions.rename(figure, context.ruleset, self.key, self.name)


class LoadCompanion(BuildingCommand, CompanionCommand):
    """Give a companion items to carry, and take others from it."""

    do: Literal["load-companion"] = "load-companion"
    give: tuple[Handle, ...] = Field(default=(), max_length=MAX_ITEMS)
    take: tuple[Handle, ...] = Field(default=(), max_length=MAX_ITEMS)

    def apply(self, figure: Figure, context: Context) -> Changed:
        deeds = []
        for keys, move in ((self.give, companions.hand_over), (self.take, companions.take_back)):
            for key in dict.fromkeys(keys):
                figure, words = move(figure, context.ruleset, self.key, key)
                deeds.append(words)
        if not deeds:
            raise Refused("Tick something to hand over.")
        return Changed(figure, ". ".join(deeds))


class Dismiss(BuildingCommand, CompanionCommand):
    """Part with a companion, and with all that it carries."""

    do: Literal["dismiss"] = "dismiss"

    def apply(self, figure: Figure, context: Context) -> Changed:
        return companions.dismiss(figure, context.ruleset, self.key)
