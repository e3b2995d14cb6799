"""A party between adventures, with dice that are told what to throw."""

from random import Random

from rules.downtime.diary import Diary, Member
from rules.downtime.span import Plan, Task, pass_days
from rules.figure import Infection, ruleset_of
from tests.rules.figures import carried, figure, ready

PACKS = ["classic", "7hexdragon", "hunting", "smoke"]


def member(name="Brand", *equipment, hidden=(), packs=PACKS, **fields):
    own = figure(*equipment, name=name, packs=packs, **fields)
    return Member(name, name, own, ruleset_of(own), hidden=tuple(hidden))


def archer(name="Ash", *equipment, **fields):
    return member(name, ready("Longbow"), *equipment, carried("arrows"), **{"talents": ["Bow"], "dx": 13} | fields)


def case(disease="creeping-chills", strength=15):
    return Infection(id=disease, name=member().ruleset.diseases[disease].name, strength=strength)


def loaded(*totals):
    left = list(totals)
    return lambda count: left.pop(0)


def fair(seed):
    generator = Random(seed)
    return lambda count: sum(generator.randint(1, 6) for _ in range(count))


def diary(*totals):
    return Diary(member().ruleset, loaded(*totals))


def live(party, days, *totals, dice=None, doing=None, **plan):
    """`doing` gives each name its task, as `work:porter`."""
    tasks = {name: Task(*task.split(":")) for name, task in (doing or {}).items()}
    return pass_days(party, Plan(days, tasks, **plan), party[0].ruleset, dice or loaded(*totals))


def told(account, secret=False):
    return [line.text for line in account.lines if line.secret == secret]
