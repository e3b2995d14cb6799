"""From a figure to its sheet. Pure, run on every read, and never stored."""

from decimal import Decimal

from rules.engine import casting, defence
from rules.engine.attacks import attack_of, natural_attacks
from rules.engine.body import Body, Situation, read_body, stack_label
from rules.engine.dormancy import talent_state
from rules.engine.effects import Acting
from rules.engine.kit import Held, cost, fits_one_hand, hands_taken, read_kit
from rules.engine.memory import Costs, memory_costs
from rules.engine.mind import Mind, read_mind
from rules.engine.problems import find_problems
from rules.engine.reminders import find_reminders
from rules.engine.stances import Stance, on_figure, read_stances
from rules.engine.two_weapons import two_weapons
from rules.figure import Figure, Possession, ruleset_of
from rules.numbers import Measure, Number, sum_damage
from rules.ruleset import Ruleset
from rules.sheet import Budget, ItemRow, LanguageRow, Mana, Memory, Sheet, TalentRow


def derive(figure: Figure, ruleset: Ruleset | None = None, situation: Situation | None = None) -> Sheet:
    """The sheet of a figure, under its own packs unless given a ruleset."""
    ruleset = ruleset or ruleset_of(figure)
    mind = read_mind(figure, ruleset)
    kit = read_kit(figure.possessions, ruleset)
    body = read_body(figure, mind, kit, situation or Situation())
    general = body.adj_dx(body.ready)
    stances = read_stances(body, general)

    def in_force(stat: str) -> list[Acting]:
        return on_figure(body, body.effects[stat], stances, general) if stat in body.effects else []

    def number(stat: str) -> Number:
        return body.apply(Number.zero(), in_force(stat))

    *attacks, unarmed = (attack_of(body, stance) for stance in stances)
    casting_dx = casting.casting_dx(body, general, in_force("casting_dx"))
    costs = memory_costs(mind)
    memory = Memory(costs.used, body.apply(Number.of("IQ", figure.build.iq), in_force("memory")))
    hits_stopped = defence.hits_stopped(body, figure.build.natural_armour, in_force("hits_stopped"))
    budget = _budget(figure, mind, kit) if figure.starting and mind.type.has_build else None
    return Sheet(
        name=figure.name,
        race=(mind.race or figure.build.race).name,
        type=(ruleset.types.get(figure.build.type.id) or figure.build.type).name,
        st=body.attributes["st"],
        dx=body.attributes["dx"],
        iq=body.attributes["iq"],
        current_st=body.current_st,
        condition=body.condition,
        adj_dx=general,
        casting_dx=casting_dx,
        ma=defence.movement(body, in_force("ma")),
        hits_stopped=hits_stopped,
        foe_dx=defence.foe_dx(body, in_force("foe_dx")),
        hth_bonus=number("hth_bonus"),
        initiative=number("initiative"),
        reaction=number("reaction"),
        first_aid=number("first_aid"),
        luck=number("luck"),
        mana=_mana(figure, number("mana")),
        bare_hands=sum_damage(unarmed.damage_lines),
        unarmed=unarmed,
        attacks=attacks,
        natural_attacks=natural_attacks(body, unarmed),
        two_weapons=two_weapons(body, list(zip(stances, attacks, strict=False)), hits_stopped.front),
        load=body.load,
        memory=memory,
        talents=_talent_rows(figure, body, costs, stances, general),
        spells=casting.spell_rows(figure, body, costs, casting_dx),
        languages=_language_rows(figure, ruleset, costs),
        equipment=_item_rows(figure, body, kit),
        money=figure.state.money,
        xp=figure.state.xp,
        budget=budget,
        problems=find_problems(figure, body, kit, memory, budget),
        reminders=find_reminders(figure, body, budget),
    )


def _mana(figure: Figure, most: Number) -> Mana | None:
    if not (most.total or figure.build.mana):
        return None
    left = Number.of("Mana bought", figure.build.mana)
    left.cap("What the staff can hold", max(most.total, 0))
    left.add("Spent", -figure.state.mana_spent)
    left.floor()
    return Mana(left, most)


def _budget(figure: Figure, mind: Mind, kit: list[Held]) -> Budget:
    points = None
    if mind.race:
        points = Number.of(f"A new {mind.race.name}", mind.race.starting_total)
        for name, value in mind.attributes.items():
            points.add(name.upper(), -value)
    money = [
        ("Starting money", mind.ruleset.options.starting_money),
        ("Kept as cash", -max(figure.state.money, Decimal(0))),
    ]
    money += [(stack_label(held), -cost(held, mind.ruleset)) for held in kit]
    return Budget(points, Measure.summing(money))


def _talent_rows(figure: Figure, body: Body, costs: Costs, stances: list[Stance], general: Number) -> list[TalentRow]:
    rows = []
    for known in body.mind.talents:
        dormant, note = talent_state(body, known, stances, general)
        handle = known.ref.handle
        entry, memory = known.entry, costs.talents[handle]
        rows.append(
            TalentRow(entry.id, "" if known.racial else handle, entry.name, known.label, memory, True, dormant, note)
        )
    for ref in figure.build.talents:
        if ref.id not in body.ruleset.talents:
            label = f"{ref.name} ({ref.choice.name})" if ref.choice else ref.name
            rows.append(TalentRow("", ref.handle, ref.name, label, 0, known=False))
    return rows


def _language_rows(figure: Figure, ruleset: Ruleset, costs: Costs) -> list[LanguageRow]:
    return [
        LanguageRow(handle, ref.name, costs.languages.get(handle, 0), ref.id in ruleset.languages)
        for handle, ref in {ref.handle: ref for ref in figure.build.languages}.items()
    ]


def _item_rows(figure: Figure, body: Body, kit: list[Held]) -> list[ItemRow]:
    by_key = {held.ref.key: held for held in kit}
    return [_item_row(ref, by_key.get(ref.key), body) for ref in figure.possessions]


def _item_row(ref: Possession, held: Held | None, body: Body) -> ItemRow:
    either_way = held and "two-handed" in held.item.modes and fits_one_hand(held.item, body.st, body.ruleset)
    return ItemRow(
        id=ref.key,
        entry=ref.id if held else "",
        name=held.listed.name if held else ref.name,
        label=held.label if held else ref.label or ref.name,
        kind=held.item.kind if held else "gear",
        place=held.place if held else ref.place,
        quantity=ref.quantity,
        weight=held.listed.weight * ref.quantity if held else Decimal(0),
        price=cost(held, body.ruleset) if held else Decimal(0),
        known=held is not None,
        note=ref.note,
        left=held.left if held else ref.quantity,
        stored_st=held.stored_st if held and held.st_capacity else None,
        other_grip=3 - hands_taken(held, body.st, body.ruleset) if held and either_way else None,
    )
