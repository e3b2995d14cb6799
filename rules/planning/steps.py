"""One step of a plan: whether it is done, and taking it."""

from functools import partial

from rules.changes.base import Changed, entry_of, in_sequence
from rules.changes.build import learn_spell, learn_talent, step_attribute, talent_ref
from rules.changes.gear import buy_item
from rules.changes.health import rested
from rules.engine.mind import read_mind, sameness
from rules.errors import Refused
from rules.figure import Figure, PlanStep
from rules.odds.outfit import Piece, take_up
from rules.ruleset import Ruleset
from rules.schema.values import ATTRIBUTES


def label_of_step(step: PlanStep, ruleset: Ruleset) -> str:
    if step.kind == "attribute":
        return f"{step.id.upper()} {step.level}"
    entry = {"talent": ruleset.talents, "spell": ruleset.spells, "item": ruleset.items}[step.kind].get(step.id)
    name = entry.name if entry else step.name
    grip = ", two hands" if step.hands == 2 else ""
    return name + (f" {step.level}" if step.level > 1 else "") + (f" ({step.choice}{grip})" if step.choice else "")


def is_done(step: PlanStep, figure: Figure, ruleset: Ruleset) -> bool:
    if step.kind == "attribute":
        return any(name == step.id and value >= step.level for name, value in figure.build.attributes.items())
    if step.kind == "item":
        return any(ref.id == step.id and ref.quantity for ref in figure.possessions)
    if step.kind == "spell":
        return step.id in read_mind(figure, ruleset).spell_ids
    return level_known(step, figure, ruleset) >= step.level


def level_known(step: PlanStep, figure: Figure, ruleset: Ruleset) -> int:
    """Return the level at which a figure knows a step's talent; 0 if it does not."""
    talent, mind = ruleset.talents.get(step.id), read_mind(figure, ruleset)
    if not talent or (talent.choice and not step.choice):
        return 0
    wanted = sameness(talent, talent_ref(figure, ruleset, talent, step.choice, step.hands))
    levels = [each.ref.level for each in mind.talents if sameness(each.entry, each.ref) == wanted]
    return max(levels, default=int(not talent.choice and talent.id in mind.talent_ids))


def take_planned_step(figure: Figure, ruleset: Ruleset, step: PlanStep) -> Changed:
    """Buy what a step names, by the same changes as the builder makes. Arms and armour are put to use."""
    if step.kind == "attribute":
        if not (name := next((each for each in ATTRIBUTES if each == step.id), None)):
            raise Refused("There is no such attribute.")
        points = step.level - figure.build.attributes[name]
        return in_sequence(figure, ruleset, [partial(step_attribute, attribute=name, step=1)] * points)
    if step.kind == "talent":
        return learn_talent(figure, ruleset, step.id, step.choice, step.hands)
    if step.kind == "spell":
        return learn_spell(figure, ruleset, step.id)
    item = entry_of(ruleset.items, step.id, "item")
    if item.kind == "gear":
        return buy_item(figure, ruleset, item.id)
    return take_up(figure, ruleset, Piece(item, item.name, hands=step.hands))


def steps_left(figure: Figure, ruleset: Ruleset) -> tuple[PlanStep, ...]:
    return tuple(step for step in figure.plan if not is_done(step, figure, ruleset))


def on_trial(figure: Figure) -> Figure:
    """Return the figure as a plan sees it: finished, unhurt, and free to try anything."""
    return rested(figure).but(starting=False, free_edit=True)
