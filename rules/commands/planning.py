"""Commands for a character's plan. Only the last of them spends anything."""

from typing import Literal

from pydantic import Field

from rules.changes.base import Changed, entry_of
from rules.commands.base import BuildingCommand, Context, Handle, SheetCommand, Step
from rules.errors import Refused
from rules.figure import MAX_PLANNED, Figure, PlanStep
from rules.planning.forecast import forecast, next_step
from rules.planning.goals import TOO_LONG, Route
from rules.planning.steps import label_of_step, on_trial, steps_left, take_planned_step
from rules.ruleset import Ruleset
from rules.schema.values import Attribute, Hands
from rules.text import listed


class PlanPoint(SheetCommand):
    """Add a point of an attribute to the end of the plan."""

    do: Literal["plan-point"] = "plan-point"
    which: Attribute

    timing = "aside"

    def apply(self, figure: Figure, context: Context) -> Changed:
        route = _route_from_the_end(figure, context.ruleset)
        route.raise_to(self.which, route.figure.build.attributes[self.which] + 1)
        return _extended(figure, context.ruleset, route)


class PlanGoal(SheetCommand):
    """Add a talent, a spell or an item to the end of the plan, after the cheapest steps that lead to it."""

    do: Literal["plan-goal"] = "plan-goal"
    kind: Literal["talent", "spell", "item"]
    id: Handle
    weapon: Handle = Field(default="", description="An item's id, for a talent that is bought for one weapon.")
    hands: Hands = 1
    armour: Handle = Field(default="", description="An item's id: the talent is to be awake in this armour.")

    timing = "aside"

    def apply(self, figure: Figure, context: Context) -> Changed:
        ruleset = context.ruleset
        route = _route_from_the_end(figure, ruleset)
        if self.kind == "spell":
            route.learn_spell(entry_of(ruleset.spells, self.id, "spell"))
        elif self.kind == "item":
            route.buy(entry_of(ruleset.items, self.id, "item"), self.hands)
        else:
            talent = entry_of(ruleset.talents, self.id, "talent")
            weapon = entry_of(ruleset.items, self.weapon, "weapon") if self.weapon else None
            route.learn_talent(talent, weapon, self.hands, more=not self.armour)
            route.wake(talent, entry_of(ruleset.items, self.armour, "armour") if self.armour else None)
        return _extended(figure, ruleset, route)


class MovePlanStep(SheetCommand):
    """Move a step of the plan one place: -1 is sooner."""

    do: Literal["plan-move"] = "plan-move"
    by: Step
    step: Handle

    timing = "aside"

    def apply(self, figure: Figure, context: Context) -> Changed:
        steps = list(steps_left(figure, context.ruleset))
        place = _place_of(self.step, steps)
        steps.insert(max(place + self.by, 0), moved := steps.pop(place))
        words = f"Planned {label_of_step(moved, context.ruleset)} for {'sooner' if self.by < 0 else 'later'}"
        return Changed(figure.but(plan=tuple(steps)), words)


class DropPlanStep(SheetCommand):
    """Take a step out of the plan."""

    do: Literal["plan-drop"] = "plan-drop"
    step: Handle

    timing = "aside"

    def apply(self, figure: Figure, context: Context) -> Changed:
        steps = list(steps_left(figure, context.ruleset))
        dropped = steps.pop(_place_of(self.step, steps))
        return Changed(figure.but(plan=tuple(steps)), f"Took {label_of_step(dropped, context.ruleset)} out of the plan")


class BuyPlanStep(BuildingCommand):
    """Buy the plan's next step. It is named, so that a second device cannot buy the one after by mistake."""

    do: Literal["plan-buy"] = "plan-buy"
    step: Handle

    def apply(self, figure: Figure, context: Context) -> Changed:
        upcoming = next_step(figure, context.ruleset)
        if not upcoming or upcoming.stage.step.handle != self.step:
            raise Refused("That is no longer the plan's next step.")
        if not figure.in_play:
            raise Refused("A plan is bought with XP and money, once the character is in play.")
        if upcoming.stage.obstacles:
            raise Refused(upcoming.stage.obstacles[0])
        bought, words = take_planned_step(figure, context.ruleset, upcoming.stage.step)
        return Changed(bought.but(plan=steps_left(bought, context.ruleset)), words)


def _route_from_the_end(figure: Figure, ruleset: Ruleset) -> Route:
    stages = list(forecast(figure, ruleset))
    return Route(stages[-1].figure if stages else on_trial(figure), ruleset)


def _extended(figure: Figure, ruleset: Ruleset, route: Route) -> Changed:
    if not route.steps:
        raise Refused("That is on the sheet or in the plan already.")
    if len(plan := (*steps_left(figure, ruleset), *route.steps)) > MAX_PLANNED:
        raise Refused(TOO_LONG)
    return Changed(figure.but(plan=plan), f"Planned {listed(label_of_step(each, ruleset) for each in route.steps)}")


def _place_of(handle: str, steps: list[PlanStep]) -> int:
    if (place := next((place for place, each in enumerate(steps) if each.handle == handle), None)) is None:
        raise Refused("That is no longer in the plan.")
    return place
