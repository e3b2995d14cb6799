"""Changes that only a GM makes, and the parts of a figure that a player in a campaign cannot touch."""

from decimal import Decimal

from rules.changes.base import Changed, made
from rules.changes.health import take_wounds
from rules.engine.derive import derive
from rules.engine.kit import cost, read_kit
from rules.errors import Refused
from rules.figure import Figure, HeadStart, Waiver
from rules.ruleset import Ruleset
from rules.text import counted, dollars, listed


def with_gm_parts(figure: Figure, source: Figure) -> Figure:
    """The figure, with all that is the GM's to decide as it is in `source`."""
    parts = {name: getattr(source, name) for name in ("packs", "house_rules", "starting", "head_start", "waivers")}
    return figure.but(**parts).with_state(diseases=source.state.diseases)


def waive(figure: Figure, ruleset: Ruleset, code: str, subject: str, reason: str, by: str) -> Changed:
    """A talent or spell whose requirement is waived works; a weapon that is too heavy can be used, at a penalty."""
    if all((each.code, each.subject) != (code, subject) for each in derive(figure, ruleset).problems):
        raise Refused("That problem is no longer on the sheet.")
    waiver = made(Waiver, code=code, subject=subject, reason=reason, by=by)
    return Changed(figure.but(waivers=(*figure.waivers, waiver)), f"Waived a problem with {subject}: {reason}")


def end_waiver(figure: Figure, ruleset: Ruleset, code: str, subject: str) -> Changed:
    kept = tuple(each for each in figure.waivers if (each.code, each.subject) != (code, subject))
    if kept == figure.waivers:
        raise Refused("That waiver has ended already.")
    return Changed(figure.but(waivers=kept), f"Ended the waiver for {subject}")


def give_head_start(figure: Figure, ruleset: Ruleset, points: int, money: Decimal, xp: int) -> Changed:
    if not figure.starting:
        raise Refused("A head start is for a character that is still being built.")
    started = figure.but(head_start=made(HeadStart, points=points, money=money)).with_state(xp=xp)
    return Changed(started, f"Has a head start of {counted(points, 'point')}, {dollars(money)} and {xp:,} XP")


def reopen(figure: Figure, ruleset: Ruleset) -> Changed:
    """Back to creation, with all that it has gained as a head start: finishing again at once would change nothing."""
    if figure.starting:
        raise Refused("This character is still being built.")
    wealth = figure.state.money + sum(cost(held, ruleset) for held in read_kit(figure.possessions, ruleset))
    opened = figure.but(starting=True, free_edit=False, head_start=HeadStart()).with_state(money=Decimal(0))
    budget = derive(opened, ruleset).budget
    if not budget:
        return Changed(figure.but(starting=True, free_edit=False), "Reopened creation")
    grown = max(-budget.points.total, 0) if budget.points else 0
    head_start = made(
        HeadStart, points=max(grown, figure.head_start.points), money=wealth - ruleset.options.starting_money
    )
    return Changed(opened.but(head_start=head_start), "Reopened creation")


def award(figure: Figure, ruleset: Ruleset, xp: int, money: Decimal, wounds: int, reason: str = "") -> Changed:
    """Any of the three may be negative."""
    state, name = figure.state, figure.name or "That character"
    if state.xp + xp < 0 > xp:
        raise Refused(f"{name} has only {state.xp:,} XP.")
    figure = figure.with_state(xp=state.xp + xp)
    if budget := derive(figure, ruleset).budget if money else None:  # It has no purse yet, only money to start with.
        purse = budget.money.amount
        figure = figure.but(head_start=figure.head_start.but(money=figure.head_start.money + money))
    else:
        purse = state.money
        figure = figure.with_state(money=purse + money)
    if purse + money < 0 > money:
        raise Refused(f"{name} has only {dollars(purse)}.")
    figure, hurt = take_wounds(figure, ruleset, wounds)
    deeds = [
        f"{'earned' if xp > 0 else 'lost'} {abs(xp):,} XP" if xp else "",
        f"{'gained' if money > 0 else 'paid'} {dollars(abs(money))}" if money else "",
        hurt.lower() if wounds else "",
    ]
    words = listed(filter(None, deeds)) or "nothing"
    return Changed(figure, f"{words[0].upper()}{words[1:]}" + (f": {reason}" if reason else ""))


def without_award(figure: Figure, ruleset: Ruleset, before: Figure, after: Figure) -> Figure:
    """Less the award that turned `before` into `after`. Money given to a new character may be in its purse by now."""
    was, became = before.state, after.state
    money = was.money + before.head_start.money - became.money - after.head_start.money
    return award(figure, ruleset, was.xp - became.xp, money, was.wounds - became.wounds).figure
