"""Wounds, fatigue, mana, disease, and the ways to mend them."""

from rules.changes.base import Changed, appended, entry_of, find, replaced, without
from rules.engine.derive import derive
from rules.errors import Refused
from rules.figure import MAX_CONDITIONS, Figure, Infection
from rules.ruleset import Ruleset
from rules.schema.entries import Talent
from rules.text import counted


def healed(figure: Figure, hits: int) -> Figure:
    wounds = max(figure.state.wounds - hits, 0)
    return figure.with_state(wounds=wounds, treated_wounds=min(figure.state.treated_wounds, wounds))


def take_wounds(figure: Figure, ruleset: Ruleset, amount: int) -> Changed:
    """Or heal, if the amount is negative; never past whole."""
    if amount > 0:
        return Changed(figure.with_state(wounds=figure.state.wounds + amount), f"Took {counted(amount, 'hit')}")
    hits = min(-amount, figure.state.wounds)
    return Changed(healed(figure, hits), f"Healed {counted(hits, 'hit')}" if hits else "No wounds to heal")


def take_fatigue(figure: Figure, ruleset: Ruleset, amount: int) -> Changed:
    amount = max(amount, -figure.state.fatigue)
    words = f"{'Took' if amount > 0 else 'Recovered'} {abs(amount)} fatigue" if amount else "No fatigue to recover"
    return Changed(figure.with_state(fatigue=figure.state.fatigue + amount), words)


def spend_mana(figure: Figure, ruleset: Ruleset, amount: int) -> Changed:
    mana = derive(figure, ruleset).mana
    amount = max(min(amount, mana.left.total if mana else 0), -figure.state.mana_spent)
    words = f"{'Spent' if amount > 0 else 'Regained'} {abs(amount)} mana" if amount else "No change in mana"
    return Changed(figure.with_state(mana_spent=figure.state.mana_spent + amount), words)


def refill_mana(figure: Figure, ruleset: Ruleset) -> Changed:
    price, state = ruleset.options.st_per_mana, figure.state
    if not state.mana_spent:
        raise Refused("The staff is full.")
    if derive(figure, ruleset).current_st.total - price < ruleset.options.unconscious_at:
        raise Refused(f"A point of mana takes {price} ST, which is more than is left.")
    refilled = figure.with_state(mana_spent=state.mana_spent - 1, fatigue=state.fatigue + price)
    return Changed(refilled, f"Put {price} ST into the staff, for 1 mana")


def healers(ruleset: Ruleset) -> list[tuple[Talent, int]]:
    """The talents that give first aid, with the hits that each heals."""
    found = (
        (talent, effect.add) for talent in ruleset.talents for effect in talent.effects if effect.stat == "first_aid"
    )
    return [(talent, hits) for talent, hits in found if hits]


def receive_first_aid(figure: Figure, ruleset: Ruleset, talent_id: str) -> Changed:
    """From anyone who has the talent. It helps only wounds taken since the last treatment."""
    talent = entry_of(ruleset.talents, talent_id, "talent")
    skill = max((hits for healer, hits in healers(ruleset) if healer is talent), default=0)
    if (hits := min(skill, figure.state.wounds - figure.state.treated_wounds)) <= 0:
        raise Refused("First aid helps only fresh wounds, once for each fight or accident.")
    treated = healed(figure, hits)
    return Changed(
        treated.with_state(treated_wounds=treated.state.wounds), f"A {talent.name} healed {counted(hits, 'hit')}"
    )


def catch_disease(figure: Figure, ruleset: Ruleset, disease_id: str, strength: int) -> Changed:
    disease = entry_of(ruleset.diseases, disease_id, "disease")
    if any(case.id == disease.id for case in figure.state.diseases):
        raise Refused(f"{disease.name} is already on the sheet.")
    case = Infection(id=disease.id, name=disease.name, strength=strength, lost=1)
    diseases = appended(figure.state.diseases, case, MAX_CONDITIONS, "diseases")
    return Changed(figure.with_state(diseases=diseases), f"Fell ill with {disease.name}, and lost 1 point")


def step_disease(figure: Figure, ruleset: Ruleset, handle: str, step: int) -> Changed:
    """A case leaves the sheet with the last point won back."""
    diseases = figure.state.diseases
    case = find(diseases, handle, "disease")
    if case.lost + step <= 0:
        return Changed(figure.with_state(diseases=without(diseases, case)), f"Recovered from {case.name}")
    words = f"Lost a point to {case.name}" if step > 0 else f"Won back a point from {case.name}"
    return Changed(figure.with_state(diseases=replaced(diseases, case.but(lost=case.lost + step))), words)
