"""The sheet's lists of talents, languages and possessions."""

from decimal import Decimal

from rules.engine.body import Body
from rules.engine.dormancy import talent_state
from rules.engine.kit import Held, cost, fits_one_hand, hands_taken
from rules.engine.memory import Costs
from rules.engine.stances import Stance
from rules.figure import Figure, Possession
from rules.numbers import Number
from rules.ruleset import Ruleset
from rules.sheet import ItemRow, LanguageRow, TalentRow


def talent_rows(figure: Figure, body: Body, costs: Costs, stances: list[Stance], general: Number) -> list[TalentRow]:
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


def language_rows(figure: Figure, ruleset: Ruleset, costs: Costs) -> list[LanguageRow]:
    return [
        LanguageRow(handle, ref.name, costs.languages.get(handle, 0), ref.id in ruleset.languages)
        for handle, ref in {ref.handle: ref for ref in figure.build.languages}.items()
    ]


def item_rows(figure: Figure, body: Body, kit: list[Held]) -> list[ItemRow]:
    by_key = {held.ref.key: held for held in kit}
    return [_item_row(ref, by_key.get(ref.key), body) for ref in figure.possessions]


def _item_row(ref: Possession, held: Held | None, body: Body) -> ItemRow:
    either_way = held and "two-handed" in held.item.modes and fits_one_hand(held.item, body.st, body.ruleset)
    return ItemRow(
        id=ref.key,
        entry=ref.id if held else "",
        name=held.listed.name if held else ref.name,
        label=held.single_label if held else ref.label or ref.name,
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
