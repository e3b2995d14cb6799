"""Each case's past, and what is to come if its victim rests and nobody helps."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.downtime.diary import Diary, Line, Member
from rules.downtime.disease import disease_rule, run_diseases
from rules.downtime.resting import recover
from rules.downtime.span import MAX_DAYS
from rules.figure import Infection


@dataclass(frozen=True)
class Prognosis:
    case: Infection
    hidden: bool
    timeline: list[Line]
    """Days are from today, so the past is negative."""
    kills_in: int | None
    """Together with whatever else the victim has."""

    @property
    def stage(self) -> str:
        if self.hidden:
            return "hidden"
        return "recovering" if self.case.is_cured else "showing" if self.case.cured_after is None else "in care"


def prognoses(member: Member) -> list[Prognosis]:
    cases = [(each, False) for each in member.figure.state.diseases] + [(each, True) for each in member.hidden]
    if member.is_dead or not cases:
        return []
    future = _future(member)
    death = next((line for line in future if line.kind == "death"), None)
    found = []
    for case, hidden in cases:
        own = [line for line in future if line.disease == case.handle and line.kind != "loss"]
        is_fatal = death and (case.cured_after is None or death.day <= case.cured_after - case.days)
        ending = [death] if death and is_fatal else []
        found.append(
            Prognosis(case, hidden, [*_past(member, case, hidden), *own, *ending], ending[0].day if ending else None)
        )
    return found


def _future(member: Member) -> list[Line]:
    member, diary = replace(member, tally=Counter(), deeds=[]), Diary(member.ruleset, _no_dice)
    while diary.day < MAX_DAYS and not member.is_dead and _is_running(member):
        diary.day += 1
        recover(member, diary, resting=True)
        run_diseases(member, diary)
    return diary.lines


def _is_running(member: Member) -> bool:
    cases = (each for each in (*member.figure.state.diseases, *member.hidden) if each.id in member.ruleset.diseases)
    return any(each.strength or each.cured_after is not None for each in cases)


def _no_dice(count: int) -> int:
    raise AssertionError("Neither rest nor disease rolls dice.")


def _past(member: Member, case: Infection, hidden: bool) -> list[Line]:
    rule = disease_rule(member.ruleset)
    ran = case.days if case.cured_after is None else min(case.days, case.cured_after)
    was_entered = case.lost > rule.lost(case.strength, ran)  # By hand, with points lost already.
    events = [(0, "Comes onto the sheet." if was_entered else "Caught.")]
    if not hidden and not was_entered and case.strength:
        events.append((min(-(-rule.month_days // case.strength), case.days), "The first point is lost."))
    events += [
        (each.day, f"{each.by} {'finds the cure' if each.succeeded else 'fails to cure it'}.") for each in case.attempts
    ]
    events += [(ran, "Cured.")] if case.is_cured else []
    return [Line(day - case.days, text) for day, text in events]
